function word = porterStemmer(word)
  % Return the stem of a lower-case word. There is nothing to fill in here.
  %
  % 'connected' and 'connection' both give 'connect'. The rules are Martin Porter's, from 1980, with his
  % later two for words such as 'technology' and 'possibly'.
  if numel(word) < 3
    return
  end
  word = regexprep(word, {'(ss|i)es$', '(?<!s)s$'}, {'$1', ''});
  word = withoutEdOrIng(word);
  if word(end) == 'y' && any(isVowel(word(1:end - 1)))
    word(end) = 'i';
  end
  word = replaceEnding(word, {
    'ational', 'ate'; 'tional', 'tion'; 'enci', 'ence'; 'anci', 'ance'; 'izer', 'ize'; 'bli', 'ble'
    'alli', 'al'; 'entli', 'ent'; 'eli', 'e'; 'ousli', 'ous'; 'ization', 'ize'; 'ation', 'ate'
    'ator', 'ate'; 'alism', 'al'; 'iveness', 'ive'; 'fulness', 'ful'; 'ousness', 'ous'; 'aliti', 'al'
    'iviti', 'ive'; 'biliti', 'ble'; 'logi', 'log'});
  word = replaceEnding(word, {
    'icate', 'ic'; 'ative', ''; 'alize', 'al'; 'iciti', 'ic'; 'ical', 'ic'; 'ful', ''; 'ness', ''});
  stem = regexprep(word, '(al|[ae]nce|er|ic|[ai]ble|ant|e?ment|ent|(?<=[st])ion|ou|ism|ate|iti|ous|i[vz]e)$', '');
  if measure(stem) > 1
    word = stem;
  end
  stem = word(1:end - 1);
  if word(end) == 'e' && measure(stem) > 0 && ~isShort(stem)
    word = stem;
  end
  if measure(word) > 1
    word = regexprep(word, 'll$', 'l');
  end
end

function word = withoutEdOrIng(word)
  stem = regexprep(word, '(ed|ing)$', '');
  if regexp(word, 'eed$')
    word = replaceEnding(word, {'eed', 'ee'});
  elseif numel(stem) < numel(word) && any(isVowel(stem))
    if ~isempty(regexp(stem, '(at|bl|iz)$')) || isShort(stem)
      word = [stem, 'e'];
    else
      word = regexprep(stem, '([bdfgmnprt])\1$', '$1');
    end
  end
end

function word = replaceEnding(word, rules)
  % Apply the rule with the longest ending that fits, if a syllable comes before that ending.
  [start, ending] = regexp(word, ['(', sprintf('%s|', rules{1:end - 1, 1}), rules{end, 1}, ')$'], ...
                           'start', 'match', 'once');
  if ~isempty(start) && measure(word(1:start - 1)) > 0
    word = [word(1:start - 1), rules{strcmp(rules(:, 1), ending), 2}];
  end
end

function vowels = isVowel(word)
  % A y after a consonant counts as a vowel.
  vowels = any(word(:)' == ('aeiou')', 1);
  for k = find(word(2:end) == 'y') + 1
    vowels(k) = ~vowels(k - 1);
  end
end

function count = measure(word)
  % How often a consonant follows a vowel. This is roughly the number of syllables.
  count = sum(diff(isVowel(word)) < 0);
end

function short = isShort(word)
  % One syllable that ends in a consonant, a vowel and a consonant, as 'hop' does.
  vowels = isVowel(word);
  short = measure(word) == 1 && numel(word) > 2 && isequal(vowels(end - 2:end), [0, 1, 0]) ...
          && ~any(word(end) == 'wxy');
end
