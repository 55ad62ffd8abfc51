# shellcheck shell=bash
# Bash completion for chaoscrypt. It reads the commands and options from the program's own help.

_chaoscrypt() {
  local program=$1 current=$2 previous=$3 command=${COMP_WORDS[1]} help words value
  COMPREPLY=()
  # Bash makes three words of --option=value.
  [[ $current == = ]] && current=
  [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}

  if ((COMP_CWORD == 1)) || [[ $command == help ]]; then
    words="$("$program" --help 2>/dev/null | sed -n '/^Commands:/,/^$/s/^  \([a-z][a-z-]*\) .*/\1/p') --help --version"
  else
    help=$("$program" help "$command" 2>/dev/null | sed -n 's/^  \(-., \|    \)\(--[^ ]*\( [^ ][^ ]*\)\?\).*/\1\2/p')
    value=$(awk -v option="$previous" '($1 == option || $1 == option "," || $2 == option) && $NF !~ /^--/ { print $NF }' <<<"$help")
    case $value in
      *'|'*) words=${value//|/ } ;;
      N | TEXT | X,Y,W,H)
        compopt +o default 2>/dev/null
        return 0
        ;;
      '') [[ $current == -* ]] && words=$(grep -o -- '--[^ ]*' <<<"$help") ;;
    esac
  fi
  # With no reply, bash offers file names.
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}

complete -o default -F _chaoscrypt chaoscrypt
