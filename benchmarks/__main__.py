"""Run the suites named as arguments, or all that do not set `ON_REQUEST`. A suite is a module with `main`."""

import importlib
import pkgutil
import sys
from pathlib import Path

from benchmarks.harness import hardware

modules = [module.name for module in pkgutil.iter_modules([str(Path(__file__).parent)])]
chosen = sys.argv[1:]
if unknown := set(chosen) - set(modules):
    sys.exit(f"No such suite: {', '.join(sorted(unknown))}")

print(hardware())
for name in chosen or [name for name in modules if not name.startswith("_")]:
    suite = importlib.import_module(f"benchmarks.{name}")
    if hasattr(suite, "main") and (chosen or not getattr(suite, "ON_REQUEST", False)):
        print(f"\n# {name}", flush=True)
        suite.main()
