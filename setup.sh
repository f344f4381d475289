#!/usr/bin/env bash
# Run Theseus, test it, rebuild the cabinet's files, or make a Raspberry Pi into the kiosk.
set -euo pipefail
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
venv=$here/.venv

usage() {
  cat >&2 <<'USAGE'
./setup.sh run [ARGS]       run `theseus ARGS`; with none, the exhibit
./setup.sh test [ARGS]      run the tests
./setup.sh fabricate [HALF] rebuild and check fabrication/, or only its boards or mechanics
sudo ./setup.sh install     make this Raspberry Pi the exhibit, or upgrade it (see --help)
sudo ./setup.sh uninstall   undo that, and keep the records
USAGE
  exit 2
}

# Install those of these Debian packages that are missing.
need() {
  local package missing=() sudo=sudo
  for package; do
    [ "$(dpkg-query --show --showformat '${db:Status-Status}' "$package" 2>/dev/null)" = installed ] || missing+=("$package")
  done
  [ ${#missing[@]} = 0 ] && return
  if ! command -v apt-get >/dev/null; then
    echo "This needs Debian's ${missing[*]}." >&2
    exit 2
  fi
  echo "Installing ${missing[*]} ..."
  [ "$(id -u)" = 0 ] && sudo=
  $sudo apt-get update -qq
  $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
} >&2

# Make $venv hold the project with these extras. Standard output is left for the command's results.
prepare() {
  local extras=$1 stamp=$venv/ready$1 wanted
  wanted=$(echo "$here" | cat - "$here/pyproject.toml" "$here/constraints.txt" | cksum)
  [ "$(cat "$stamp" 2>/dev/null)" = "$wanted" ] && return
  if ! python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))'; then
    echo "Theseus needs Python 3.11 or later, as python3." >&2
    exit 2
  fi
  python3 -c 'import ensurepip' 2>/dev/null || need python3-venv # which Debian leaves out of Python
  echo "Setting up $venv (once) ..."
  python3 -m venv "$venv"
  "$venv/bin/python" -m pip install --quiet --constraint "$here/constraints.txt" --editable "$here$extras"
  "$venv/bin/python" -m compileall -q "$here/exhibit" "$here/hardware" "$here/assets"
  echo "$wanted" >"$stamp"
} >&2

command=${1:-}
shift || true
case $command in
  run)
    prepare ""
    exec "$venv/bin/theseus" "$@"
    ;;
  test)
    prepare "[dev]"
    cd "$here"
    exec "$venv/bin/python" -m pytest --numprocesses auto "$@"
    ;;
  fabricate)
    [[ $* =~ ^(boards|mechanics)?$ ]] || usage
    cd "$here"
    if [ "$*" != mechanics ]; then
      need kicad kicad-symbols kicad-footprints kicad-templates ngspice gerbv xvfb xdotool python3-numpy
      /usr/bin/python3 -m fabrication.boards # only the system's Python can import KiCad
    fi
    if [ "$*" != boards ]; then
      need libgl1 libx11-6
      venv=$here/.venv-fabricate
      prepare "[fabricate]"
      "$venv/bin/python" -m fabrication.mechanics
    fi
    ;;
  install | uninstall) exec bash "$here/systemd/$command.sh" "$@" ;;
  *) usage ;;
esac
