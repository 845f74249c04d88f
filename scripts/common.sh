# Shared by the scripts beside this file, which source it.
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=${RAMJET_BUILD_DIR:-$root/build}
jobs=${RAMJET_JOBS:-$(nproc)}
venv=$root/build-tools
PATH=$venv/bin:$PATH:${CUDA_PATH:-/usr/local/cuda}/bin

# Installs Python packages for this checkout alone.
pip_install() {
  [[ -x $venv/bin/pip ]] || python3 -m venv "$venv"
  "$venv/bin/pip" install --quiet --disable-pip-version-check "$@"
  hash -r
}

has_cmake() {
  local version
  version=$(cmake --version 2>/dev/null | awk 'NR == 1 { print $3 }')
  printf '3.25\n%s\n' "$version" | sort --check=quiet --version-sort
}

# configure FOLDER [CMAKE OPTION ...]
configure() {
  local folder=$1 generator=()
  shift
  has_cmake || pip_install 'cmake>=3.25' ninja
  if [[ ! -f $folder/CMakeCache.txt && -z ${CMAKE_GENERATOR:-} ]] && command -v ninja >/dev/null; then
    generator=(-G Ninja)
  fi
  cmake -S "$root" -B "$folder" "${generator[@]}" "$@"
}

# Prints the folder of the CUDA toolkit that is on PATH.
toolkit() {
  dirname "$(dirname "$(readlink -f "$(command -v nvcc)")")"
}
