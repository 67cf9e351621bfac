# shellcheck shell=bash
# Bash completion for phistep and phistep-cli. Commands, options, passes and lessons are asked of
# the programs, so they are always those of the installed version.

# Usage: _phistep_offer WORDS [PREFIX]. Unlike compgen -W, it expands nothing in the words.
_phistep_offer() {
  local word
  while read -r word; do
    [[ $2$word == "$cur"* ]] && COMPREPLY+=("$2$word")
  done <<<"$1"
}

# The last name of a pipeline such as 'sroa,function(gv
_phistep_passes() {
  local cur=${cur#[\'\"]} names
  # Unquoted, the < of a name such as print<loops> would be a redirection.
  names=$("$cli" passes 2>/dev/null | awk '$1 !~ /</ { print $1 }')
  _phistep_offer "$names"$'\nO1\nO2\nO3' "${cur%"${cur##*[,(]}"}"
  compopt -o nospace 2>/dev/null
}

_phistep_lessons() {
  local name
  while read -r name; do
    [[ $name == "$cur"* ]] && printf -v name %q "$name" && COMPREPLY+=("$name")
  done < <("$cli" lessons --json 2>/dev/null | cut -d'"' -f4)
}

_phistep() {
  local cur prev words cword split
  _init_completion -s || return

  local program=${1/#\~\//$HOME/} cli=phistep-cli help
  if [[ $program == *phistep-cli ]]; then
    cli=$program
    if ((cword == 1)); then
      _phistep_offer "$("$cli" --help | awk '/^  [a-z]/ { print $1 }')"$'\n--help\n--version'
      return
    fi
    help=$("$cli" "${words[1]}" --help 2>/dev/null)
  else
    help=$("$program" --help 2>/dev/null)
  fi

  case $prev in
    -p | --passes | --pipeline | --pass | --against) _phistep_passes ;;
    --run)
      _phistep_lessons
      ((${#COMPREPLY[@]})) || _filedir ll
      ;;
    --lesson) _phistep_lessons ;;
    --theme) _phistep_offer $'light\ndark\nprint' ;;
    --llvm | --against-llvm) _phistep_offer "$("$cli" --version | sed 's/.*LLVM//' | grep -oE '[0-9]+')" ;;
    --load-pass-plugin | --against-load-pass-plugin) _filedir so ;;
    -o | --output) _filedir ;;
    --test) mapfile -t COMPREPLY < <(compgen -c -- "$cur") ;;
    *)
      if [[ $split == true || $help == *" $prev="* || $help == *" $prev, --"* ]]; then
        return # a value that only the user knows
      elif [[ $cur == -* || ${words[1]} == @(passes|lessons) ]]; then
        _phistep_offer "$(grep -oP '^  (-\w, )?\K--[\w-]+=?' <<<"$help")"
        [[ ${COMPREPLY[0]-} == *= ]] && compopt -o nospace 2>/dev/null
      else
        _filedir '@(ll|bc|c|cc|cpp|cxx|phitrace)'
      fi
      ;;
  esac
  return 0
} && complete -F _phistep phistep phistep-cli
