from alucc.alu.closed_form.systems import connected_groups

__all__ = ["connected_groups"]
