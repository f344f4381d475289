#!/usr/bin/env bash
# Make this Raspberry Pi the kiosk, or upgrade it. A release is built and tried beside the one in use.
checkout=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck source=systemd/common.sh
. "$checkout/systemd/common.sh"
# shellcheck source=systemd/boot.sh
. "$checkout/systemd/boot.sh"
# shellcheck source=systemd/settings.sh
. "$checkout/systemd/settings.sh"
# shellcheck source=systemd/voices.sh
. "$checkout/systemd/voices.sh"

packages=(
  python3-venv python3-dev gcc libc6-dev swig        # lgpio has no wheel for Python 3.13
  libegl1 libgl1 libgles2 libgbm1 libgl1-mesa-dri    # without any one of these the screen stays black
  alsa-utils espeak-ng polkitd gpiod curl ca-certificates
)
probation=20 # seconds for which a new release must stay up: longer than the service's watchdog

usage() {
  cat <<'USAGE'
sudo ./setup.sh install [OPTIONS]

Make this Raspberry Pi boot into the exhibit. Run again, it upgrades, and keeps settings, content and records.

  --touch                 a touch screen is the panel
  --usb                   the buttons are a USB arcade encoder's or a game pad's
  --cabinet               the reference cabinet, with its buttons, lamps, board and finger
  --rotate DEGREES        turn the picture and touch clockwise: 0, 90, 180 or 270
  --pin DIGITS            the staff's way into maintenance where there is no key
  --no-voices             fetch neither Piper nor its voice, which is clearer than espeak-ng
  --dry-run               print the plan and change nothing; needs neither sudo nor a Pi
  --read-only PARTITION   make the system read-only, with the records on this ext4 partition
  --writable              only make a read-only system writable again, from the next boot
USAGE
}

install_packages() {
  local package missing=()
  for package in "${packages[@]}"; do
    [ "$(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>/dev/null)" = installed ] ||
      missing+=("$package")
  done
  [ ${#missing[@]} != 0 ] || return 0
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -q -o DPkg::Lock::Timeout=300 --no-install-recommends "${missing[@]}"
}

add_user() {
  groupadd --system --force gpio
  groupadd --system --force theseus
  getent passwd theseus >/dev/null ||
    useradd --system --gid theseus --home-dir /nonexistent --shell /usr/sbin/nologin theseus
  [ -d $data ] || install -d -o theseus -g theseus $data
}

build_release() {
  mkdir -p $home
  release=$(mktemp --directory "$home/release-$(date +%F)-XXXX")
  chmod 755 "$release"
  python3 -m venv "$release"
  # PYPI=1 makes lgpio build its C library into itself.
  PYPI=1 "$release/bin/python" -m pip install --quiet --no-cache-dir --disable-pip-version-check \
    --constraint "$checkout/constraints.txt" "${checkout}[pi]"
  cp -r --no-preserve=mode "$checkout/systemd" "$release/"
}

write_settings() {
  mkdir -p "${settings%/*}/content"
  [ -e $settings ] || install -m 644 "$checkout/assets/settings.toml" $settings
}

rehearse() {
  scratch=$(mktemp --directory)
  printf '%s\n' "press go" "wait 1" "shot trial" >"$scratch/visit.txt"
  chown -R theseus: "$scratch"
  runuser -u theseus -- env --chdir="$scratch" TMPDIR="$scratch" \
    "$release/bin/theseus" play visit.txt --config $settings --shots . >/dev/null
}

# activate RELEASE: with the unit and rules that came with it.
activate() {
  local file
  switched=true
  for file in "${system_files[@]}"; do
    [ ! -e "$1/systemd/${file##*/}" ] || install -D -m 644 "$1/systemd/${file##*/}" "$file"
  done
  [ ! -e $generator ] || chmod 755 $generator
  sync
  ln -sfn "$1" $current.new
  mv -T $current.new $current
  ln -sfn $current/bin/theseus $launcher
  sync
  if booted; then systemctl daemon-reload; fi
}

service() { systemctl show --value --property="$1" theseus; }

restart_on_probation() {
  local first
  if systemctl restart theseus; then
    first=$(service InvocationID)
    sleep $probation
    # A kiosk that cannot start stays active, to show the cause on its screen, and gives that as its status.
    systemctl --quiet is-active theseus && [ "$(service InvocationID)" = "$first" ] && [ -z "$(service StatusText)" ] &&
      return
  fi
  journalctl --unit=theseus --lines=30 --no-pager --output=cat >&2
  return 1
}

# However the script ends before the release is accepted, by an error, Ctrl-C or a lost connection.
give_up() {
  set +e
  trap '' HUP INT TERM PIPE
  restore_settings
  if [ -z "$previous" ]; then
    rm -f $current $launcher
  elif $switched; then
    activate "$previous"
    if booted; then systemctl restart theseus; fi
  fi
  rm -rf "$release" "$scratch"
  echo "setup.sh: the install failed, for the reason above. ${previous:+The version that was there is still in use.}" >&2
  exit 1
}

accept_release() {
  trap - EXIT
  keep_settings
  rm -rf "$scratch"
  find $home -maxdepth 1 -name 'release-*' ! -path "$release" -exec rm -rf {} +
}

start_at_boot() {
  systemctl --quiet enable theseus.service
  systemctl --quiet mask "${logins[@]}"
}

# Raspberry Pi OS is on London's time unless it was told otherwise.
name_time_zone() {
  local zone
  zone=$(readlink /etc/localtime || date +%Z)
  echo "Opening hours and records follow the time zone ${zone##*zoneinfo/}, where it is now $(date +%H:%M)."
  echo "If that is wrong, before you reboot: sudo timedatectl set-timezone Europe/Berlin, or wherever you are"
}

asked() { [[ ${changes[*]} =~ $1 ]]; }

check_partition() {
  local mounted
  [ "$(blkid --probe --match-tag TYPE --output value "$partition")" = ext4 ] ||
    refuse "$partition: not an ext4 partition; docs/technician/read-only.md says how to make one"
  mounted=$(findmnt --noheadings --first-only --output TARGET --source "$partition" || true)
  [ "${mounted:-$data}" = $data ] || refuse "$partition: in use at $mounted; the records need a partition of their own"
}

move_records() {
  local uuid spot
  uuid=$(blkid --probe --match-tag UUID --output value "$partition")
  [ "$(findmnt --noheadings --output UUID --mountpoint $data)" != "$uuid" ] || return 0
  spot=$(mktemp --directory)
  mount "$partition" "$spot"
  if booted; then systemctl stop theseus; fi
  [ -e "$spot/records.sqlite" ] || cp -a $data/. "$spot"
  chmod 755 "$spot"
  umount "$spot"
  rmdir "$spot"
  if mountpoint --quiet $data; then umount $data; fi
  # Should the partition ever be missing, the exhibit must report it, and not write to memory unawares.
  chmod 555 $data
  set_block /etc/fstab "UUID=$uuid $data ext4 noatime,nofail,x-systemd.device-timeout=30 0 2"
  mount "$partition" $data
  if booted && [ -n "$previous" ]; then systemctl daemon-reload && systemctl start theseus; fi
}

partition='' writable=false with_voices=true release='' scratch='' switched=false previous='' changes=()
while [ $# != 0 ]; do
  case $1 in
    --dry-run) dry_run=true ;;
    --touch) changes+=("screen touch true") ;;
    --usb) changes+=('buttons driver "usb"') ;;
    --cabinet) changes+=('cabinet build "reference"') ;;
    --rotate)
      [[ ${2:-} =~ ^(0|90|180|270)$ ]] || refuse "--rotate: give 0, 90, 180 or 270"
      changes+=("screen rotate $2")
      shift
      ;;
    --pin)
      [[ ${2:-} =~ ^[0123456789]{4,12}$ ]] || refuse "--pin: give four to twelve digits"
      changes+=("staff pin \"$2\"")
      shift
      ;;
    --no-voices) with_voices=false ;;
    --writable) writable=true ;;
    --read-only)
      [[ ${2:-} = /* ]] || refuse "--read-only: name the partition for the records, such as /dev/sda1"
      partition=$2
      packages+=(overlayroot busybox) # without busybox in the initramfs, the system silently stays writable
      shift
      ;;
    -h | --help) usage && exit ;;
    *) refuse "install: no option $1; see --help" ;;
  esac
  shift
done
if $writable && [ -n "$partition" ]; then refuse "--read-only and --writable: give one or the other"; fi
if $writable && [ ${#changes[@]} != 0 ]; then refuse "--writable changes no settings: give the other options after the reboot"; fi
if $dry_run; then echo "The plan. This is a dry run, so nothing is changed."; else take_charge; fi

if $writable; then
  step "Take overlayroot out of $boot/cmdline.txt" make_writable
  $dry_run || echo "Done. The system is writable after: sudo reboot"
  exit
fi

[ ! -e $current ] || previous=$(readlink -f $current)
if ! $dry_run; then
  need_lasting_changes
  [ "$(getconf LONG_BIT)" = 64 ] || refuse "Theseus needs the 64-bit Raspberry Pi OS"
  [ -z "$partition" ] || check_partition
  trap give_up EXIT
fi

step "Install with apt, where missing: ${packages[*]}" install_packages
step "Add the user theseus, with no login and no root rights, and its folder $data" add_user
step "Build a release in $home, with pip and the versions in constraints.txt" build_release
step "Write $settings and ${settings%/*}/content, unless they are there" write_settings
if [ ${#changes[@]} != 0 ]; then
  step "Set there:$(printf '\n%s' "${changes[@]}" | sed -E 's/^(\w+) (\w+) /    [\1] \2 = /; /pin =/s/[0-9]/*/g')" \
    change_settings "${changes[@]}"
fi
step "Rehearse a visit with the new release, on those settings and that content" rehearse
step "Switch to it, link $launcher, and write:$(printf '\n    %s' "${system_files[@]}")" activate "$release"
if [ -n "$previous" ] && booted; then
  step "Restart the exhibit, and go back to the old release unless it stays up for $probation s" restart_on_probation
fi
step "Remove any older release" accept_release
step "Enable theseus.service with systemctl, and mask the login prompt (${logins[*]})" start_at_boot
step "Edit $boot/cmdline.txt and config.txt, with a backup of each as NAME.$backup:
    console=tty3 ${kiosk_words[*]}
    $(video_word | sed 's/$/, unless there is a video= already/' | grep . || echo "no video=, for the Pi's own display")
    dtparam=strict_gpiod and disable_splash=1" edit_boot_files
if $with_voices; then
  step "Put Piper (GPL-3.0) and its English voice in $piper, or go on without them" add_voices
fi
if [ -n "$partition" ]; then
  step "Copy the records to $partition, and mount it at $data by /etc/fstab, which is backed up too" move_records
  step "Make the system and $boot read-only from the next boot: $overlay_word" make_read_only
fi

name_time_zone
if ! $dry_run && [ -n "$previous" ] && [ ${#changes[@]} != 0 ]; then
  echo "Earlier settings still hold. To undo one, delete its line from $settings, which now has:"
  show_settings
fi
if asked reference; then echo "Leave the 12 V supply unplugged until docs/technician/first-power-on.md asks for it."; fi
if asked usb; then echo "A new panel asks on the screen for each of its buttons. Do that before visitors come."; fi
if asked touch && ! asked 'pin|usb|reference'; then
  echo "Unless the settings have a PIN, staff cannot open maintenance: add --pin DIGITS."
fi
if $dry_run; then
  echo "To carry it out, on a Raspberry Pi, run this with sudo and without --dry-run."
elif [ -n "$previous" ] && [ -z "$partition" ]; then
  echo "Done. The exhibit now runs this copy's release, with the settings in $settings."
else
  echo "Installed. The settings are in $settings. Now: sudo reboot"
fi
