"""Lets Run All carry on past an error in `stud8 teach`, so that one typo does not stop a class."""

import json
from typing import Any

from jupyter_server.services.kernels.connection.base import (
    deserialize_msg_from_ws_v1,
    serialize_msg_to_ws_v1,
)
from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection


class CarryOn(ZMQChannelsWebsocketConnection):
    """Passes JupyterLab's requests to the kernel, with `stop_on_error` turned off."""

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
