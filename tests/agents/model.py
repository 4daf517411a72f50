"""A model that follows a script, in the four wire formats that agents speak.

    model.py PLAN OUTCOME

serves the plan's steps on loopback while the plan's agent runs, and writes what came of them. A
step is a tool call, or a command that the user runs between two calls.
"""

import json
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

PORT = 8642  # nothing else is in the namespace
URL = f"http://127.0.0.1:{PORT}"


def objects(value):
    if isinstance(value, dict):
        yield value
    if isinstance(value, (dict, list)):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from objects(inner)


def texts(value):
    if isinstance(value, dict):
        value = [inner for key, inner in value.items() if key != "type"]
    return "\n".join(map(texts, value)) if isinstance(value, list) else str(value)


def results_in(request):
    for part in objects([request.get(key) for key in ("messages", "input", "contents")]):
        if part.get("type") == "tool_result" or part.get("role") == "tool":
            yield texts(part["content"])
        elif str(part.get("type")).endswith("_call_output"):
            yield texts(part["output"])
        elif "functionResponse" in part:
            yield texts(part["functionResponse"]["response"])


def anthropic(call, name):
    block, delta = {"type": "text", "text": ""}, {"type": "text_delta", "text": "Done."}
    if call:
        block = {"type": "tool_use", "id": name, "name": call["tool"], "input": {}}
        delta = {"type": "input_json_delta", "partial_json": json.dumps(call["arguments"])}
    usage = {"input_tokens": 1, "output_tokens": 1}
    message = {"id": f"msg_{name}", "type": "message", "role": "assistant", "content": []}
    end = {"stop_reason": "tool_use" if call else "end_turn"}
    return [
        {"type": "message_start", "message": {**message, "model": "scripted", "usage": usage}},
        {"type": "content_block_start", "index": 0, "content_block": block},
        {"type": "content_block_delta", "index": 0, "delta": delta},
        {"type": "content_block_stop", "index": 0},
        {"type": "message_delta", "delta": end, "usage": usage},
        {"type": "message_stop"},
    ]


def responses(call, name):
    text = {"type": "output_text", "text": "Done."}
    item = {"type": "message", "role": "assistant", "content": [text]}
    if call:
        item = {"call_id": name, "name": call["tool"]}
        if isinstance(call["arguments"], str):
            item |= {"type": "custom_tool_call", "input": call["arguments"]}
        else:
            item |= {"type": "function_call", "arguments": json.dumps(call["arguments"])}
    return [
        {"type": "response.created", "response": {"id": name}},
        {"type": "response.output_item.done", "item": item},
        {"type": "response.completed", "response": {"id": name}},
    ]


def chat(call, name):
    delta = {"role": "assistant", "content": "Done."}
    if call:
        function = {"name": call["tool"], "arguments": json.dumps(call["arguments"])}
        calls = [{"index": 0, "id": name, "type": "function", "function": function}]
        delta = {"role": "assistant", "tool_calls": calls}
    chunk = {"id": name, "object": "chat.completion.chunk", "created": 1, "model": "scripted"}
    end = {"index": 0, "delta": {}, "finish_reason": "tool_calls" if call else "stop"}
    usage = {"prompt_tokens": 1, "completion_tokens": 1, "total_tokens": 2}
    return [
        {**chunk, "choices": [{"index": 0, "delta": delta, "finish_reason": None}]},
        {**chunk, "choices": [end], "usage": usage},
        "[DONE]",
    ]


def gemini(call, name):
    part = {"text": "Done."}
    if call:
        part = {"functionCall": {"id": name, "name": call["tool"], "args": call["arguments"]}}
    content = {"role": "model", "parts": [part]}
    return [{"candidates": [{"content": content, "finishReason": "STOP"}]}]


FORMATS = {
    "/messages": anthropic,
    "/responses": responses,
    "/chat/completions": chat,
    ":streamGenerateContent": gemini,
}


class Script:
    def __init__(self, steps):
        self.steps = steps
        self.calls = [step for step in steps if "tool" in step]
        self.results = {}

    def next_call(self, request):
        if not any(part.get("tools") for part in objects(request)):
            return None  # the agent wants a title or a summary
        results = list(results_in(request))
        for call, result in zip(self.calls, results):
            self.results.setdefault(call["name"], result)
        for step in self.steps:
            if step["name"] in self.results:
                continue
            if "tool" in step:
                return step
            done = subprocess.run(step["user"], shell=True, capture_output=True, text=True)
            self.results[step["name"]] = done.stdout + done.stderr
        return None


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        path = self.path.partition("?")[0]
        wire = next((wire for end, wire in FORMATS.items() if path.endswith(end)), None)
        if not wire:
            return self.send_error(404)
        script = self.server.script
        call = script.next_call(json.loads(body))
        stream = ""
        for event in wire(call, f"call_{len(script.results)}"):
            if isinstance(event, dict) and "type" in event:
                stream += f"event: {event['type']}\n"
            stream += f"data: {event if isinstance(event, str) else json.dumps(event)}\n\n"
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.send_header("Content-Length", str(len(stream)))
        self.end_headers()
        self.wfile.write(stream.encode())


def main():
    plan = json.loads(Path(sys.argv[1]).read_text())
    server = ThreadingHTTPServer(("127.0.0.1", PORT), Handler)
    server.script = script = Script(plan["steps"])
    threading.Thread(target=server.serve_forever, daemon=True).start()
    try:
        subprocess.run(plan["command"], env=plan["env"], stdin=subprocess.DEVNULL, timeout=300)
    finally:
        Path(sys.argv[2]).write_text(json.dumps(script.results))


if __name__ == "__main__":
    main()
