# shellcheck shell=bash
# What the scripts in build-aux and .ci share.

root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/..")
build_dir=$root/_build
build_options=()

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
  meson setup "$@" "${build_options[@]}" "$build_dir" "$root"
} </dev/null >&2

build() {
  ninja -C "$build_dir"
} </dev/null >&2

# Moves to a build folder whose C is compiled with ASan and UBSan. The C++ is left out, since it is
# mostly LLVM's headers and must agree with LLVM's libraries. GLib calls through cast pointers.
# Usage: use_sanitizers FOLDER [C-FLAG...]
use_sanitizers() {
  build_dir=$root/$1
  build_options=(
    -Dllvm_config=llvm-config-22 "-Db_sanitize=address,undefined" -Db_lundef=false -Doptimization=1
    "-Dc_args=-gline-tables-only -fno-sanitize=function ${*:2}"
    "-Dcpp_args=-fno-sanitize=all -Wno-return-type-c-linkage"
  )
  export CC=clang-22 CXX=clang++-22 G_SLICE=always-malloc
  export ASAN_OPTIONS=${ASAN_OPTIONS-}:external_symbolizer_path=/usr/bin/llvm-symbolizer-22
  export UBSAN_OPTIONS=print_stacktrace=1
  export LSAN_OPTIONS="suppressions='$root/build-aux/leaks.supp':print_suppressions=0"
}
