"""Starting several kernels at once, without their competing for ports.

Jupyter picks five free ports for a kernel, and the kernel opens them a second later. If another
process has been given one of them meanwhile, the kernel dies. That can't happen to a socket file.
"""

import os
from pathlib import Path
from tempfile import gettempdir
from typing import Any

from jupyter_client.provisioning.factory import KernelProvisionerFactory
from jupyter_client.provisioning.local_provisioner import LocalProvisioner

_LONGEST_PATH = 100  # macOS allows a socket 103 bytes, and Jupyter adds a number


class SocketFiles(LocalProvisioner):
    """Starts a Python kernel on socket files of its own, where the system has them."""

    started = 0  # by this process, so that a build can tell whether a page really ran

    async def pre_launch(self, **options: Any) -> dict[str, Any]:
        SocketFiles.started += 1
        manager: Any = self.parent
        path = str(Path(gettempdir(), self.kernel_id[:13]))
        is_possible = os.name == "posix" and len(os.fsencode(path)) <= _LONGEST_PATH
        if is_possible and self.kernel_spec.language == "python":
            manager.transport, manager.ip, manager.cache_ports = "ipc", path, False
        return await super().pre_launch(**options)


def use_socket_files() -> None:
    """Use `SocketFiles` for every kernel that this process starts. pyproject.toml names it."""
    KernelProvisionerFactory.instance().default_provisioner_name = "stud8-socket-files"
