# shellcheck shell=bash disable=SC2154  # common.sh sets $settings
# The installer's options, as lines in the technician's settings. All other lines stay as they are.

# set_setting TABLE NAME VALUE: in place of its line, or else of its example, or else under the table's heading.
set_setting() {
  local edited
  edited=$(awk -v table="$1" -v name="$2" -v value="$3" '
    { lines[NR] = $0; bare = $0; gsub(/[ \t\r]|^\357\273\277/, "", bare) }
    bare ~ /^\[/ { inside = bare ~ "^\\[" table "\\](#|$)"; if (inside) heading = NR }
    inside && bare ~ "^" name "=" { given = NR }
    inside && bare ~ "^#" name "=" { example = NR }
    END {
      line = name " = " value
      if (given || example) lines[given ? given : example] = line
      else if (heading) lines[heading] = lines[heading] "\n" line
      else lines[++NR] = "\n[" table "]\n" line
      for (n = 1; n <= NR; n++) print lines[n]
    }' "$settings")
  cp -p "$settings" "$settings.new"
  printf '%s\n' "$edited" >"$settings.new"
  sync "$settings.new"
  mv "$settings.new" "$settings"
}

# change_settings "TABLE NAME VALUE"...: the file as it was is kept until the install has succeeded.
change_settings() {
  local change words
  cp -p "$settings" "$settings.before-install"
  settings_changed=true
  for change; do
    read -ra words <<<"$change"
    set_setting "${words[@]}"
  done
}

# What the file sets, without its examples, its empty tables or the PIN.
show_settings() {
  sed -E 's/^\xEF\xBB\xBF//; s/^\s+|\s+$//g; /^(#|$)/d; /\bpin\s*=/s/[0-9]/*/g' "$settings" |
    awk '/^\[/ { sub(/\].*/, "] "); table = $0; next } { print "    " table $0 }'
}

restore_settings() { if ${settings_changed:-false}; then mv "$settings.before-install" "$settings"; fi; }

keep_settings() { rm -f "$settings.before-install"; }
