"""Saved results: one Parquet file with a row per deal.

The columns of `deals` stand at the top level. Each other table is a column of lists that hold the deal's
rows, and `events` holds its packed events. The file's `mjstats` metadata is JSON: the format version, the
rules as TOML, the players, the seed, each table's column types, and the table of skipped logs.
`checksum` describes how a changed bit is noticed.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from mjstats.base.errors import LogError, MahjongError
from mjstats.base.files import PathLike, as_path, write_atomically
from mjstats.base.frames import TileFrame
from mjstats.base.native import Array
from mjstats.base.progress import progress_bar
from mjstats.results.arrow_tables import as_arrow, as_frame, nullable_columns, read_rules
from mjstats.results.checksum import SealingWriter, is_damaged
from mjstats.results.event_store import EventBlock, EventStore
from mjstats.results.folder_results import FolderResults, load_folder
from mjstats.results.results import SKIPPED_COLUMNS, Results
from mjstats.results.selection import own_tables
from mjstats.results.tables import TABLE_NAMES
from mjstats.rules.checks import true_or_false
from mjstats.table.history import BLIND, DETAIL_MASK, DETAIL_SHIFT, GAVE, LAID, PASS_BEGUN, SORT_SHIFT

FORMAT_VERSION = 2
"""Format 1 is the same, but has no event for each tile that is chosen in the Charleston."""
METADATA_KEY = b"mjstats"
NESTED = tuple(name for name in TABLE_NAMES if name != "deals")
DEALS_IN_A_BLOCK = 500
OTHER_FORMATS = (".csv", ".tsv", ".xlsx", ".xls", ".ods", ".json", ".jsonl")


def check_name(path: PathLike) -> None:
    """Refuse a name under which a spreadsheet would try to open the file."""
    if (suffix := as_path(path, LogError).suffix.lower()) in OTHER_FORMATS:
        raise LogError(
            f"Results are saved as Parquet, not as {suffix}. End the name in .parquet, or write one table "
            "with results.summary().to_csv(...) or results.seats.to_excel(...)."
        )


def save_results(results: Results, path: PathLike) -> None:
    check_name(path)
    inferred = {} if isinstance(results, FolderResults) else _checked_types(results)
    parts = (part for _, part in results.parts())
    first = next(parts)
    header = {
        "format_version": FORMAT_VERSION,
        "rules": [rules.to_toml() for rules in results.rule_sets],
        "players": results.players,
        "seed": results.seed,
        "nullable": {name: nullable_columns(frame) for name, frame in own_tables(first).items()},
        "skipped": json.loads(results.skipped.to_json(orient="split", index=False)),
    }
    group = _row_group(first, 0, inferred)
    schema = group.schema.with_metadata({METADATA_KEY: json.dumps(header)})
    with write_atomically(path, LogError) as file:
        sealing, written = SealingWriter(file), len(group)
        with pq.ParquetWriter(sealing, schema, compression="zstd", write_page_checksum=True) as writer:
            writer.write_table(group)
            for part in parts:
                writer.write_table(_row_group(part, written, inferred))
                written += len(part)
            sealing.expect_footer()
        sealing.seal()


def _checked_types(results: Results) -> dict[str, dict[str, pa.DataType]]:
    """By table, the types of the columns of Python objects, which one part alone may not show.

    A table that is not built yet can't have been changed.
    """
    tables = results.tables
    frames = {name: tables[name] for name in TABLE_NAMES if name in tables}
    fits = {
        "deals": len(tables["deals"]) == len(results) and not {*NESTED, "events"} & set(tables["deals"]),
        "seats": "seats" not in frames or len(frames["seats"]) == tables["settings"]["players"].sum(),
        "wins": "wins" not in frames or len(frames["wins"]) == len(tables["payments"]),
    }
    for name, is_whole in fits.items():
        if not is_whole:
            raise LogError(f"Results.{name} was changed in place, so it no longer fits the other tables.")
    with _added_columns():
        return {
            name: {
                str(key): pa.infer_type(column.to_numpy(), from_pandas=True)
                for key, column in frame.items()
                if column.dtype == object
            }
            for name, frame in frames.items()
        }


@contextmanager
def _added_columns() -> Iterator[None]:
    try:
        yield
    except (pa.ArrowException, ValueError) as error:
        raise LogError(f"A column that was added to the results can't be saved: {error}") from error


def _row_group(part: Results, first_deal: int, types: dict[str, dict[str, pa.DataType]]) -> pa.Table:
    frames = own_tables(part)
    frames["deals"] = frames["deals"].assign(deal=frames["deals"]["deal"] + first_deal)
    with _added_columns():
        tables = {name: as_arrow(frame, types.get(name, {})) for name, frame in frames.items()}
    group = tables["deals"]
    for name in NESTED:
        offsets = np.searchsorted(tables[name]["deal"].to_numpy(), np.arange(len(part) + 1))
        rows = tables[name].drop_columns("deal")
        structs = pa.StructArray.from_arrays([column.combine_chunks() for column in rows], rows.column_names)
        group = group.append_column(name, pa.ListArray.from_arrays(offsets.astype(np.int32), structs))
    events = (pa.ListArray.from_arrays(block.offsets, block.unpack()) for block in part.event_store.blocks)
    return group.append_column("events", pa.chunked_array(events, pa.list_(pa.uint16())))


def load_results(path: PathLike, *, progress: bool = True) -> Results:
    """The results in a file that `Results.save` wrote, or in the folder of a run with `out=`.

    A file is read whole. A folder is read a part at a time, when the part is needed.
    """
    place, shown = as_path(path, LogError), true_or_false("progress", progress, MahjongError)
    if place.is_dir():
        return load_folder(place, shown)
    if not place.is_file():
        raise LogError(f"Can't read {place}: there is no such file.")
    try:
        if is_damaged(place):
            raise LogError(
                f"{place} is not a whole file from Results.save: it has changed since it was saved."
            )
        with pq.ParquetFile(place, page_checksum_verification=True) as file:
            return _read(file, _read_header(file, str(place)), shown)
    except MahjongError:
        raise
    except (pa.ArrowException, OSError, KeyError, TypeError, ValueError) as error:
        raise LogError(
            f"{place} is not a whole file from Results.save: {str(error).rstrip('.')}. "
            "For game logs, use mj.read_logs."
        ) from error


def _read_header(file: pq.ParquetFile, where: str) -> dict[str, Any]:
    metadata = file.schema_arrow.metadata or {}
    if METADATA_KEY not in metadata:
        raise LogError(
            f"{where} is a Parquet file, but Results.save didn't write it. Try pandas.read_parquet."
        )
    header: dict[str, Any] = json.loads(metadata[METADATA_KEY])
    if header["format_version"] > FORMAT_VERSION:
        raise LogError(
            f"{where} has format version {header['format_version']}, and this mjstats reads up to "
            f"{FORMAT_VERSION}. Install a newer mjstats."
        )
    return header


def _read(file: pq.ParquetFile, header: dict[str, Any], shows_progress: bool) -> Results:
    top_level = [name for name in file.schema_arrow.names if name not in (*NESTED, "events")]
    blocks = []
    with progress_bar(2 * file.metadata.num_rows, "rows", shows_progress) as bar:  # events take half the time
        tables = {"deals": as_frame([file.read(top_level)], header["nullable"]["deals"])}
        for name in NESTED:
            tables[name] = as_frame([_nested_rows(file, name)], header["nullable"][name])
            bar.update(file.metadata.num_rows // len(NESTED))
        for batch in file.iter_batches(DEALS_IN_A_BLOCK, columns=["events"]):
            blocks.append(_event_block(batch[0], header["format_version"]))
            bar.update(len(batch))
    if header["skipped"]["data"]:
        skipped = TileFrame(header["skipped"]["data"], columns=header["skipped"]["columns"])
        tables["skipped"] = skipped.astype(SKIPPED_COLUMNS)
    _check_length("deals", len(tables["deals"]), file)
    _check_length("events", sum(map(len, blocks)), file)
    rule_sets = [read_rules(text) for text in header["rules"]]
    return Results(tables, EventStore(blocks), rule_sets, header["players"], header["seed"], shows_progress)


def _nested_rows(file: pq.ParquetFile, name: str) -> pa.Table:
    lists = file.read([name])[name]
    # Not `Table.from_struct_array`, which before pyarrow 26 refuses a column without rows.
    rows = pa.table({name: pc.list_flatten(lists)}).flatten()
    rows = rows.rename_columns([field.name for field in lists.type.value_type])
    _check_length(name, len(lists), file)
    deal = np.repeat(np.arange(len(lists)), pc.list_value_length(lists).to_numpy())
    return rows.add_column(0, "deal", pa.array(deal))


def _check_length(name: str, deals: int, file: pq.ParquetFile) -> None:
    """Without a checksum, a damaged footer can make a column end early with no error from pyarrow."""
    if deals != file.metadata.num_rows:
        raise ValueError(f"it has {name} for {deals:,} of its {file.metadata.num_rows:,} deals")


def _event_block(lists: pa.ListArray, version: int) -> EventBlock:
    events, lengths = lists.flatten().to_numpy(), lists.value_lengths().to_numpy()
    return EventBlock.pack(*(_with_laid_tiles(events, lengths) if version == 1 else (events, lengths)))


def _with_laid_tiles(events: Array, lengths: Array) -> tuple[Array, Array]:
    """Format 1 has only the tiles that travelled. Each counts as chosen, in the order in which they did."""
    sorts = events >> SORT_SHIFT
    chosen = np.flatnonzero((sorts == GAVE) & (events >> DETAIL_SHIFT & DETAIL_MASK < BLIND))
    passes = np.flatnonzero(sorts == PASS_BEGUN)
    before = passes[np.searchsorted(passes, chosen) - 1]
    seat_and_face = events[chosen] & ((1 << SORT_SHIFT) - 1 - (DETAIL_MASK << DETAIL_SHIFT))
    added = np.bincount(np.searchsorted(np.cumsum(lengths), before, "right"), minlength=len(lengths))
    return np.insert(events, before, seat_and_face | LAID << SORT_SHIFT), lengths + added
