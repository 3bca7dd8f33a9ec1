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


class SocketFiles(LocalProvisioner):
    """Starts a Python kernel on socket files of its own, where the system has them."""

    async def pre_launch(self, **options: Any) -> dict[str, Any]:
        manager: Any = self.parent
        if os.name == "posix" and self.kernel_spec.language == "python":
            manager.transport, manager.cache_ports = "ipc", False
            manager.ip = str(Path(gettempdir(), self.kernel_id[:13]))  # the path has to be short
        return await super().pre_launch(**options)


def use_socket_files() -> None:
    """Use `SocketFiles` for every kernel that this process starts. pyproject.toml names it."""
    KernelProvisionerFactory.instance().default_provisioner_name = "stud8-socket-files"
