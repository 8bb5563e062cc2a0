"""Keeps the store within its memory: the tables grow while that fits, and then garbage is collected."""

from pasture._jit import U32, Ptr, allocate, size_of
from pasture._jit.memory import clear_from
from pasture._machine import default_memory
from pasture.life._engines.engine import Job
from pasture.life._engines.hashlife import sweeping
from pasture.life._engines.hashlife.store import BATCH, Node, Store, Table, Worker
from pasture.life._engines.leaves import Leaves
from pasture.life._engines.window import Stepper

_MOST_IDS = 1 << 30
_SLOT_BYTES = 4
_FEWEST_SLOTS = 1 << 13


class Memory:
    def __init__(self, job: Job, leaves: Leaves, stepper: Stepper) -> None:
        self._job = job
        self._budget = min(job.memory, 2 * default_memory()) * 7 // 8  # the rest is for marks and results
        self._slack = 4 * BATCH * job.threads  # ids that may be taken before a stop is noticed
        self._sizes = size_of(Node), 8 * leaves.words
        nodes, leaf_count = (min(self._budget // size, _MOST_IDS) + 2 * self._slack for size in self._sizes)
        self._tables = Table(), Table()
        self.store = Store(
            nodes=allocate(Node, nodes),
            leaves=allocate(int, leaf_count * leaves.words),
            node_table=self._tables[0],
            leaf_table=self._tables[1],
            leaf_level=leaves.level,
            leaf_words=leaves.words,
            base_case=leaves.base_case,
            stepper=stepper,
        )
        self.workers = [Worker(store=self.store, order=index & 1) for index in range(job.threads)]

    def is_short(self) -> bool:
        return any(table.taken[0] >= table.limit for table in self._tables)

    def make_room(self, nodes: int = 0, leaves: int = 0) -> bool:
        """Allow for at least this many more, and a fair amount of work beyond. False if that cannot be."""
        counts = [
            table.taken[0] + more + more // 64
            for table, more in zip(self._tables, (nodes, leaves), strict=True)
        ]
        needs = [count + count // 16 + 2 * self._slack for count in counts]
        for growth in (4, 2):  # large steps mean fewer refills, while memory is plentiful
            slots = [self._slots_for(*pair, growth) for pair in zip(self._tables, needs, strict=True)]
            used = sum(count * size for count, size in zip(counts, self._sizes, strict=True))
            spare = self._budget - used - _SLOT_BYTES * sum(slots)
            if spare > self._budget // 2:
                break
        if spare < self._budget // 16 or max(needs) > _MOST_IDS:
            return False
        for table, count, size, slot_count in zip(self._tables, counts, self._sizes, slots, strict=True):
            if slot_count != table.mask + 1:
                self._refill(table, slot_count)
            table.limit = min(count + spare // 2 // size + BATCH, slot_count // 2)
        return True

    @staticmethod
    def _slots_for(table: Table, need: int, growth: int) -> int:
        """A table is never more than about half full."""
        slots = table.mask + 1
        return slots if 2 * need <= slots else max(growth * slots, 2 << need.bit_length(), _FEWEST_SLOTS)

    def _refill(self, table: Table, slots: int) -> None:
        table.slots, table.mask = allocate(U32, slots), slots - 1
        if table.taken[0]:
            sweeping.fill_table(self.store, table, table is self._tables[0])

    def collect(self, roots: list[int]) -> list[int]:
        """Keep the roots and what the workers were using, and return the roots' new ids. Make room next."""
        pins = [
            pin for worker in self.workers if worker.pin_count for pin in worker.pins.view(worker.pin_count)
        ]
        kept = allocate(U32, len(roots) + len(pins))
        for index, root in enumerate(roots + pins):
            kept[index] = root
        # Results are what makes HashLife fast: keep all within reach, unless they crowd out the work.
        survivors = self._mark(kept, len(roots) + len(pins), all_results=True)
        counts = survivors.nodes.count, survivors.leaves.count
        if (
            sum(count * (size + 4 * _SLOT_BYTES) for count, size in zip(counts, self._sizes, strict=True))
            > self._budget // 2
        ):
            survivors = self._mark(kept, len(roots) + len(pins), all_results=False)
        store = self.store
        sweeping.compact(store, survivors, kept, len(roots))
        clear_from(store.nodes, survivors.nodes.count, store.node_table.taken[0])
        words = store.leaf_words
        clear_from(store.leaves, survivors.leaves.count * words, store.leaf_table.taken[0] * words)
        for table, marks in zip(self._tables, (survivors.nodes, survivors.leaves), strict=True):
            table.taken[0], table.mask = -(-marks.count // BATCH) * BATCH, 0
            table.slots = allocate(U32, 0)
        for worker in self.workers:
            worker.next_node = worker.next_leaf = worker.pin_count = 0
        return kept.view(len(roots)).tolist()

    def _mark(self, roots: Ptr[int], count: int, all_results: bool) -> sweeping.Survivors:
        nodes, leaves = (_only_the_empty_square(table.taken[0]) for table in self._tables)
        survivors = sweeping.Survivors(
            nodes=nodes, leaves=leaves, pending=allocate(U32, self._tables[0].taken[0])
        )
        sweeping.mark(self.store, survivors, roots, count, all_results)
        return survivors


def _only_the_empty_square(ids: int) -> sweeping.Marks:
    marks = sweeping.Marks(bits=allocate(int, ids // 64 + 1), before=allocate(U32, ids // 64 + 1), count=1)
    marks.bits[0] = 1
    return marks
