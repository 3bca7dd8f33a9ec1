"""JupyterLab, as `stud8 teach` opens it."""

import json
import os
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from jupyter_server.services.kernels.connection.base import (
    deserialize_msg_from_ws_v1,
    serialize_msg_to_ws_v1,
)
from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection
from jupyterlab.labapp import LabApp

from stud8lib.views.stored import keep_answers_only

_NO_NEWS = {"@jupyterlab/apputils-extension:notification": {"fetchNews": "false"}}


class CarryOn(ZMQChannelsWebsocketConnection):
    """Lets Run All carry on past an error, so that one typo doesn't stop a class."""

    def handle_incoming_message(self, incoming_msg: Any) -> None:
        if self.subprotocol == "v1.kernel.websocket.jupyter.org":
            channel, (header, parent, metadata, content, *buffers) = deserialize_msg_from_ws_v1(
                incoming_msg
            )
            if json.loads(header)["msg_type"] == "execute_request":
                content = json.dumps(json.loads(content) | {"stop_on_error": False}).encode()
                parts = [header, parent, metadata, content, *buffers]
                incoming_msg = serialize_msg_to_ws_v1(parts, channel)
        super().handle_incoming_message(incoming_msg)


def before_save(model: dict[str, Any], **_: object) -> None:
    """JupyterLab's pre-save hook."""
    if model["type"] == "notebook":
        keep_answers_only(model["content"])


def open_lab(folder: Path, options: list[str]) -> None:
    front = folder / "start-here.ipynb"
    ours = [
        f"--ServerApp.root_dir={folder.resolve()}",
        f"--ContentsManager.pre_save_hook={__name__}.before_save",
        f"--ServerApp.kernel_websocket_connection_class={__name__}.CarryOn",
        f"--LabApp.default_url=/lab/tree/{front.name if front.exists() else ''}",
    ]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        ours.append("--allow-root")
    with TemporaryDirectory() as config:
        Path(config, "labconfig").mkdir()
        Path(config, "labconfig", "default_setting_overrides.json").write_text(json.dumps(_NO_NEWS))
        places = filter(None, [config, os.environ.get("JUPYTER_CONFIG_PATH")])
        os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(places)
        LabApp.launch_instance([*ours, *options])
