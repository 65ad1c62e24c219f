function plotData(x, y)
  % Draw profit against population as red crosses, and label both axes.
  figure;
  plot(x, y, 'rx');
  xlabel('Population (10,000s)');
  ylabel('Profit ($10,000s)');
end
