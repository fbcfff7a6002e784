"""Things that are one to the program, but that each table calls by its own name."""

from mjstats.rules.options import Rules


def declaration_name(rules: Rules) -> str:
    """Only the declaration that costs a stick is called riichi at the table."""
    return "riichi" if rules.has_sticks else "ready"
