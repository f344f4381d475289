#!/usr/bin/env bash
# Run the real installer from the last commit, in a system built for the purpose. See docs/programmer/proofs.md.
set -euo pipefail
usage="sudo tests/vm/prove.sh guest FOLDER [SCENARIO...]   boot an x86 Trixie guest through the scenarios
sudo tests/vm/prove.sh again FOLDER [SCENARIO...]   the same, sooner: upgrade the last guest to the last commit
sudo tests/vm/prove.sh arm64 FOLDER [PYTEST_ARG...]  install and test in an arm64 Bookworm chroot"
if [ $# -lt 2 ] || [[ $1 != guest && $1 != again && $1 != arm64 ]] || [ "$(id -u)" != 0 ]; then
  echo "$usage" >&2
  exit 2
fi
[ -n "${THESEUS_OWN_MOUNTS:-}" ] || THESEUS_OWN_MOUNTS=1 exec unshare --mount "$0" "$@"

here=$(cd "$(dirname "$0")" && pwd)
mode=$1 work=$(realpath -m "$2")/${1/again/guest}
shift 2
base=$work/base root=$work/root
mkdir -p "$work"
# shellcheck disable=SC2016  # apt expands it
mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
index=${PIP_INDEX_URL:-$(python3 -m pip config get global.index-url 2>/dev/null || true)}

# inside COMMAND...: in the chroot, with the host's network and package index but none of its devices.
# An arm64 program gets a Pi 4's processor. On QEMU's own, numpy warns of overflows that are not there.
inside() {
  # shellcheck disable=SC2016  # the inner shell expands them
  unshare --mount --pid --fork --kill-child --mount-proc="$root/proc" sh -ec '
    mount -t tmpfs shm "$0/dev/shm"
    mount -t devpts -o newinstance,ptmxmode=666 pts "$0/dev/pts"
    exec chroot "$0" "$@"' "$root" \
    env -i --chdir=/root HOME=/root LANG=C.UTF-8 PATH=/usr/local/bin:/usr/sbin:/usr/bin PIP_CERT=/etc/host-ca.crt \
    QEMU_CPU=cortex-a72 \
    ${index:+"PIP_INDEX_URL=$index"} ${http_proxy:+"http_proxy=$http_proxy"} ${https_proxy:+"https_proxy=$https_proxy"} "$@"
}

# bootstrap ARCH SUITE PACKAGES [SOURCE]: kept for the next run.
bootstrap() {
  [ ! -d "$base" ] || return 0
  rm -rf "$base.new"
  mmdebstrap --variant=apt --arch="$1" --dpkgopt=force-unsafe-io \
    --include="systemd-sysv,udev,dbus,kmod,passwd,ca-certificates,python3,$3" \
    "$2" "$base.new" "deb $mirror $2 main" "${@:4}"
  mv "$base.new" "$base"
}

# What the installer finds on a Pi: the firmware's two files, and a checkout.
fresh_root() {
  rm -rf "$root"
  cp -a "$base" "$root"
  cp "${PIP_CERT:-/etc/ssl/certs/ca-certificates.crt}" "$root/etc/host-ca.crt"
  mkdir -p "$root/boot/firmware"
  echo "console=ttyS0 console=tty1 root=/dev/vda rootfstype=ext4 fsck.repair=yes rootwait" >"$root/boot/firmware/cmdline.txt"
  printf '%s\n' dtparam=audio=on auto_initramfs=1 dtoverlay=vc4-kms-v3d "[cm4]" otg_mode=1 >"$root/boot/firmware/config.txt"
  check_out
}

check_out() {
  rm -rf "$root/root/theseus" "$root/root/kept-aside"
  mkdir "$root/root/theseus"
  git -C "$here/../.." archive HEAD | tar -x -C "$root/root/theseus"
}

guest() {
  # Only the backported kernel has gpio-sim. The guest has no network from which to fetch overlayroot.
  bootstrap amd64 trixie initramfs-tools,e2fsprogs,overlayroot,busybox,linux-image-amd64/trixie-backports \
    "deb $mirror trixie-backports main"
  fresh_root
  inside theseus/setup.sh install
  echo "PASS the installer runs on a fresh system"
  inside useradd --create-home --groups audio,dialout,gpio,input,render,video technician
  boot_guest "$@"
}

again() {
  check_out
  inside PIP_FIND_LINKS=/root/wheels theseus/setup.sh install
  boot_guest "$@"
}

boot_guest() {
  # For upgrades with no network.
  inside PYPI=1 /opt/theseus/current/bin/python -m pip wheel --quiet --wheel-dir wheels --find-links wheels \
    --constraint theseus/constraints.txt "./theseus[pi]" hatchling
  cp "$here/bench.py" "$root/root/"
  cp "$here/bench.service" "$root/etc/systemd/system/"
  inside systemctl --quiet enable bench.service
  inside sh -c 'mv theseus kept-aside && ldconfig && journalctl --update-catalog'
  printf '%s\n' "/dev/vda / ext4 defaults 0 1" "/dev/vdb /boot/firmware ext4 defaults 0 2" >"$root/etc/fstab"
  rm -f "$work"/*.img
  mke2fs -q -t ext4 -d "$root" "$work/root.img" 4G
  mke2fs -q -t ext4 -d "$root/boot/firmware" "$work/boot.img" 16M
  mke2fs -q -t ext4 "$work/records.img" 64M
  cd "$here/../.."
  [ "$*" != stick ] || exec python3 -B -m tests.vm.stick "$work"
  exec python3 -B -m tests.vm.scenarios "$work" "$@"
}

arm64() {
  mountpoint --quiet /proc/sys/fs/binfmt_misc || mount -t binfmt_misc binfmt /proc/sys/fs/binfmt_misc
  [ -e /proc/sys/fs/binfmt_misc/qemu-aarch64 ] || cat /usr/lib/binfmt.d/qemu-aarch64.conf >/proc/sys/fs/binfmt_misc/register
  bootstrap arm64 bookworm git
  fresh_root
  inside theseus/setup.sh install
  inside sh -c 'cd /tmp && uname -m && /opt/theseus/current/bin/python -c "import lgpio" && theseus --version'
  echo "PASS the installer runs on arm64 Bookworm"
  # The tests expect a machine that is no kiosk.
  inside sh -c 'theseus/setup.sh uninstall && rm -r /etc/theseus'
  inside theseus/setup.sh test "$@"
  echo "PASS the tests, on arm64"
}

"$mode" "$@"
