"""Time cnnbook beside its peers: `python -m tests.benchmark --help`."""

import argparse
import os
import time

# These pin OpenBLAS to another processor's kernels, and it reads them as NumPy loads.
for variable in "OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE":
    os.environ.pop(variable, None)

import torch  # noqa: E402
from threadpoolctl import threadpool_limits  # noqa: E402

from tests.benchmark import operations, public, site, timing, whole  # noqa: E402

PARTS = {
    "conv": operations.convolution,
    "tiny": operations.tiny,
    "depthwise": operations.depthwise,
    "pool": operations.pooling,
    "backward": operations.backward,
    "networks": whole.networks,
    "scale": whole.scale,
    "functions": public.functions,
    "figures": public.figures,
    "import": whole.importing,
    "site": site.site,
}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
parser.add_argument("--threads", type=int, default=1)
parser.add_argument("--seed", type=int, default=0, help="draws the random shapes")
parser.add_argument("--brief", action="store_true", help="only the means and the worst cases")
parser.add_argument("--busy", action="store_true", help="count CPU time, on a busy machine")
options = parser.parse_args()
if options.busy and options.threads > 1:
    parser.error("--busy would not count the other threads' work")
timing.BRIEF, timing.CLOCK = options.brief, time.thread_time if options.busy else time.perf_counter
if options.threads > 1:
    timing.PAUSE = 0.1  # a library's idle threads spin for a while, and would slow its rival

torch.set_num_threads(options.threads)
with threadpool_limits(options.threads):
    for part in options.only:
        PARTS[part](options.seed)
