"""How large a submission may be."""

from grader.errors import BadSubmission

SIZE_LIMIT = 50 << 20  # unpacked
PACKED_LIMIT = 500 << 20  # its zips, which may be full of what is left out
FILE_LIMIT = 2_000
DEPTH_LIMIT = 20
CODE_LIMIT = 2 << 20  # all the code together, without a notebook's outputs
ZIP_DEPTH_LIMIT = 3


def check_depth(name: str) -> None:
    check(name.count("/") <= DEPTH_LIMIT, f"has folders nested more than {DEPTH_LIMIT} deep")


def check(within_limit: bool, otherwise: str) -> None:
    if not within_limit:
        raise BadSubmission(f"The submission {otherwise}. Hand in a folder that holds just this exercise.")
