"""The CPU that kernels are built for, and LLVM's part in building them.

NUMBA_CPU_NAME and NUMBA_CPU_FEATURES choose a narrower CPU than this one, as they do for Numba itself.
"""

import os
from pathlib import Path

import llvmlite
import llvmlite.binding as llvm

llvm.initialize_native_target()
llvm.initialize_native_asmprinter()

_CHOSEN_CPU = os.environ.get("NUMBA_CPU_NAME")
_CPU = _CHOSEN_CPU or llvm.get_host_cpu_name()
_FEATURES = os.environ.get(
    "NUMBA_CPU_FEATURES", "" if _CHOSEN_CPU else llvm.get_host_cpu_features().flatten()
)


def has(feature: str) -> bool:
    return f"+{feature}" in _FEATURES.split(",")


VECTOR_BYTES = 64 if has("avx512bw") else 32 if has("avx2") else 16


def description() -> str:
    return f"{llvmlite.__version__} {llvm.get_process_triple()} {_CPU} {_FEATURES}"


def machine() -> llvm.TargetMachine:
    target = llvm.Target.from_triple(llvm.get_process_triple())
    return target.create_target_machine(_CPU, _FEATURES, opt=3, codemodel="jitdefault", jit=True)


def build(modules: list[str], symbol: str) -> bytes:
    """Link and optimise modules into object code that exports only `symbol`."""
    cpu, context = machine(), llvm.create_context()
    program = llvm.parse_assembly("", context)
    program.triple, program.data_layout = cpu.triple, str(cpu.target_data)
    for text in modules:
        module = llvm.parse_assembly(text, context)
        module.triple, module.data_layout = program.triple, program.data_layout
        program.link_in(module)
    for value in (*program.functions, *program.global_variables):
        if not value.is_declaration and value.name != symbol:
            value.linkage = llvm.Linkage.internal
    program.verify()
    passes = llvm.create_pass_builder(cpu, llvm.create_pipeline_tuning_options(speed_level=3))
    passes.getModulePassManager().run(program, passes)
    if folder := os.environ.get("PASTURE_ASSEMBLY"):
        Path(folder, f"{symbol}.s").write_text(cpu.emit_assembly(program.clone()))
    code: bytes = cpu.emit_object(program)
    return code
