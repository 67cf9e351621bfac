# shellcheck shell=bash
# What build-aux/run, build-aux/test and .ci/run share.

root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/..")
build_dir=$root/_build

# Debian's modules are visible to Debian's python3 alone, and dpkg needs sbin.
export PATH=/usr/bin:/usr/sbin:$PATH
unset PYTHONHOME PYTHONPATH

# Usage: list_missing_packages GROUP...
list_missing_packages() {
  local group packages
  while read -r group packages; do
    if [[ " $* " == *" $group "* ]]; then
      tr -s ' ' '\n' <<<"$packages"
    fi
  done <"$root/build-aux/packages" |
    grep -vxFf <(dpkg-query -Wf '${db:Status-Status} ${Package}\n' | sed -n 's/^installed //p')
}

# Usage: install_packages GROUP...
install_packages() {
  local missing apt=(env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=300)
  mapfile -t missing < <(list_missing_packages "$@")
  ((${#missing[@]})) || return 0

  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null || ! sudo true; then
      echo "Packages are missing, and sudo is not available. Run this as root, then try again:"
      echo "  apt-get update; apt-get install --no-install-recommends ${missing[*]}"
      return 1
    fi
    apt=(sudo "${apt[@]}")
  fi
  echo "Installing ${missing[*]}"
  # An unrelated source that is out of order must not stop the installation.
  "${apt[@]}" update || true
  "${apt[@]}" install -y --no-install-recommends --no-remove "${missing[@]}"
} </dev/null >&2

is_configured() {
  [[ -f $build_dir/build.ninja ]]
}

# Usage: configure [MESON-OPTION...]
configure() {
  if is_configured; then
    set -- --reconfigure "$@"
  fi
  meson setup "$@" "$build_dir" "$root"
} </dev/null >&2

build() {
  ninja -C "$build_dir"
} </dev/null >&2
