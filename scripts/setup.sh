#!/usr/bin/env bash
# Installs what one group of targets needs: the Debian packages in requirements/GROUP.apt and the
# Python packages in requirements/GROUP.txt. A line of the .apt file is "package [program]"; the
# package is not needed when that program is already on PATH.
set -euo pipefail

group=$1
venv=$2
requirements=$(dirname "$0")/../requirements/$group

missing=()
if [[ -f $requirements.apt ]]; then
  while read -r package program; do
    [[ -n $program ]] && command -v "$program" >/dev/null && continue
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] && continue
    missing+=("$package")
  done <"$requirements.apt"
fi

if ((${#missing[@]})); then
  if command -v apt-get >/dev/null; then
    echo "Installing Debian packages: ${missing[*]}" >&2
    as_root=()
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
      apt-get install -y -qq --no-install-recommends "${missing[@]}" </dev/null >&2
  else
    echo "No apt here. If the build fails, install the equivalents of: ${missing[*]}" >&2
  fi
fi

if [[ -f $requirements.txt ]]; then
  echo "Installing into $venv: $(xargs <"$requirements.txt")" >&2
  [[ -x $venv/bin/pip ]] || python3 -m venv "$venv"
  "$venv/bin/pip" install --quiet --disable-pip-version-check -r "$requirements.txt" >&2
fi
