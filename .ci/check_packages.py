"""Check that the sdist and the wheel hold every file that they should. Give the path of each."""

import subprocess
import sys
import tarfile
import zipfile

sdist_path, wheel_path = sys.argv[1:]
listing = subprocess.check_output(["git", "ls-files", "--stage", "-z"], text=True)
entries = [line.split(maxsplit=3) for line in listing.split("\0") if line]
tracked = {path for *_, path in entries}

# A link drops its target from the sdist, and a clone on Windows may hold it as a plain file.
links = [path for mode, *_, path in entries if mode == "120000"]
assert not links, f"The repository has symbolic links: {links}"

with tarfile.open(sdist_path) as sdist:
    in_sdist = {member.name.partition("/")[2] for member in sdist if member.isfile()}
assert tracked <= in_sdist, f"The sdist lacks {sorted(tracked - in_sdist)}"

packages = ("src/tabletop_rules/", "variants/tabletop_rules_variants/")
wanted = {path.partition("/")[2] for path in tracked if path.startswith(packages)}
with zipfile.ZipFile(wheel_path) as wheel:
    in_wheel = {name for name in wheel.namelist() if ".dist-info/" not in name}
assert wanted == in_wheel, f"The wheel and the source differ in {sorted(wanted ^ in_wheel)}"
print(f"The sdist has all {len(tracked)} files, and the wheel its {len(wanted)}.")
