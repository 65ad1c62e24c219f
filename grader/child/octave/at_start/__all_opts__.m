function names = __all_opts__(varargin)
  % Octave spends a quarter of its start on listing its optimizers' options. This waits until optimset asks.
  mlock();
  persistent optimizers = {};
  names = {};
  optimizers = [optimizers, varargin];
  if nargin == 0
    munlock();
    rmpath(fileparts(mfilename('fullpath')));
    names = feval(mfilename(), optimizers{:});
  end
end
