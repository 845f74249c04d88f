"""Shows Ramjet's vectors, buffers and references in gdb and cuda-gdb. Load it with `source ramjet_gdb.py`."""

from __future__ import annotations

from collections.abc import Iterator

import gdb
import gdb.printing

DEVICE_TO_HOST = 2


class UnreadableError(Exception):
    def __str__(self) -> str:
        return f"<cannot read device memory: {self.args[0]}>"


def base_named(kind: gdb.Type, prefix: str) -> gdb.Type | None:
    """The class itself or the base of it whose name starts so."""
    kind = kind.strip_typedefs().unqualified()
    if kind.code != gdb.TYPE_CODE_STRUCT:
        return None
    if (kind.tag or "").startswith(prefix):
        return kind
    bases = (base_named(field.type, prefix) for field in kind.fields() if field.is_base_class)
    return next((base for base in bases if base is not None), None)


def call(signature: str, function: str, *arguments: int) -> int:
    """Calls a C function in the program, which need have no debug information for it."""
    return int(gdb.parse_and_eval(f"(({signature}){function})({', '.join(map(str, arguments))})"))


def download(address: int, size: int) -> bytes:
    """Copies CUDA memory with the program's own runtime."""
    word, inferior = "unsigned long", gdb.selected_inferior()
    try:
        block = call(f"{word} (*)({word})", "malloc", size)
        try:
            status = call(f"int (*)({word}, {word}, {word}, int)", "cudaMemcpy", block, address, size, DEVICE_TO_HOST)
            if status != 0:
                raise UnreadableError(f"cudaMemcpy failed with error {status}")
            return bytes(inferior.read_memory(block, size))
        finally:
            call(f"int (*)({word})", "free", block)
    except gdb.error as error:
        raise UnreadableError(str(error).splitlines()[0]) from error


class Items:
    """What a plain or a tagged pointer points at."""

    def __init__(self, pointer: gdb.Value) -> None:
        tagged = base_named(pointer.type, "ramjet::pointer<")
        self.first = pointer if tagged is None else pointer["base_"]
        self.on_cuda = tagged is not None and base_named(tagged.template_argument(1), "ramjet::cuda::") is not None
        # Managed and pinned memory is that whose pointers yield plain references.
        self.on_host = tagged is None or not self.on_cuda or tagged.template_argument(2).code == gdb.TYPE_CODE_REF

    def read(self, start: int, count: int) -> list[gdb.Value]:
        if self.on_cuda:
            kind = self.first.type.strip_typedefs().target()
            try:
                data = download(int(self.first + start), count * kind.sizeof)
                return [gdb.Value(data[i * kind.sizeof : (i + 1) * kind.sizeof], kind) for i in range(count)]
            except UnreadableError:
                if not self.on_host:
                    raise
        return [self.first[start + i] for i in range(count)]


class ContainerPrinter:
    def __init__(self, heading: str, storage: gdb.Value) -> None:
        self.heading, self.items, self.size = heading, Items(storage["data_"]), int(storage["size_"])

    def to_string(self) -> str:
        return self.heading

    def display_hint(self) -> str:
        return "array"

    def children(self) -> Iterator[tuple[str, gdb.Value | str]]:
        """Reads only as gdb asks for more, so `print elements` bounds the transfers too."""
        start = 0
        while start < self.size:
            count = min(self.size - start, max(start, 256))
            try:
                yield from ((f"[{i}]", item) for i, item in enumerate(self.items.read(start, count), start))
            except UnreadableError as error:
                yield f"[{start}]", str(error)
                return
            start += count


class ReferencePrinter:
    def __init__(self, reference: gdb.Value) -> None:
        self.items = Items(reference["target_"])

    def to_string(self) -> gdb.Value | str:
        try:
            return self.items.read(0, 1)[0]
        except UnreadableError as error:
            return str(error)


def find_printer(value: gdb.Value) -> ContainerPrinter | ReferencePrinter | None:
    if value.type.strip_typedefs().code in (gdb.TYPE_CODE_REF, gdb.TYPE_CODE_RVALUE_REF):
        value = value.referenced_value()
    name = (value.type.strip_typedefs().unqualified().tag or "").split("<")[0]
    if not name.startswith("ramjet::"):
        return None
    if base_named(value.type, "ramjet::detail::exposed::vector_base<") is not None:
        storage = value["items_"]
        name = "ramjet::vector" if name.endswith("vector_base") else name
        return ContainerPrinter(
            f"{name} of length {int(storage['size_'])}, capacity {int(storage['capacity_'])}", storage
        )
    if name == "ramjet::buffer":
        return ContainerPrinter(f"{name} of length {int(value['size_'])}", value)
    if base_named(value.type, "ramjet::reference<") is not None:
        return ReferencePrinter(value)
    return None


class Printers(gdb.printing.PrettyPrinter):  # type: ignore[misc]
    def __call__(self, value: gdb.Value) -> ContainerPrinter | ReferencePrinter | None:
        return find_printer(value)


gdb.printing.register_pretty_printer(None, Printers("ramjet"), replace=True)
