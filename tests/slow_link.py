"""A TCP proxy on loopback that delays, hangs and cuts, as a real network does."""

import asyncio
from threading import Event, Thread


class SlowLink:
    """Stands before a port of this computer. `round_trip` is in seconds, and may be changed."""

    def __init__(self, target_port, round_trip=0.1):
        self.target_port, self.round_trip = target_port, round_trip
        self._connections = set()
        self._fatal = None
        self._down = False
        self._flowing = asyncio.Event()
        self._flowing.set()
        self._loop = asyncio.new_event_loop()
        self._thread = Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._server = self._run(asyncio.start_server(self._serve, "127.0.0.1", 0))
        self.port = self._server.sockets[0].getsockname()[1]

    def through(self, link):
        """The same link or address, by way of the proxy."""
        return link.replace(f":{self.target_port}", f":{self.port}", 1)

    def cut(self, stay_down=False):
        """Resets every connection, and loses what was under way."""
        self._down = stay_down
        self._run(self._end_connections())

    def cut_at(self, text):
        """Loses the server's next data that holds `text`, and its connection. Gives an Event."""
        self._fatal = text.encode(), Event()
        return self._fatal[1]

    def hang(self):
        """Keeps connections open, but passes nothing on."""
        self._loop.call_soon_threadsafe(self._flowing.clear)

    def mend(self):
        """Ends a `hang` or a `cut` that stays down."""
        self._down = False
        self._loop.call_soon_threadsafe(self._flowing.set)

    def close(self):
        self._loop.call_soon_threadsafe(self._server.close)
        self.cut(stay_down=True)
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def _run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result()

    async def _end_connections(self):
        for connection in self._connections:
            connection.cancel()
        await asyncio.gather(*self._connections, return_exceptions=True)

    async def _serve(self, client_reader, client_writer):
        self._connections.add(asyncio.current_task())
        writers = [client_writer]
        try:
            if not self._down:
                reader, writer = await asyncio.open_connection("127.0.0.1", self.target_port)
                writers.append(writer)
                async with asyncio.TaskGroup() as tasks:
                    self._carry(tasks, client_reader, writer, from_server=False)
                    self._carry(tasks, reader, client_writer, from_server=True)
        except* (OSError, asyncio.CancelledError):
            pass
        finally:
            self._connections.discard(asyncio.current_task())
            for writer in writers:
                writer.transport.abort()

    def _carry(self, tasks, reader, writer, from_server):
        under_way = asyncio.Queue()

        async def take():
            while data := await reader.read(65536):
                if from_server and self._fatal and self._fatal[0] in data:
                    (_, happened), self._fatal = self._fatal, None
                    happened.set()
                    raise ConnectionResetError
                under_way.put_nowait((self._loop.time() + self.round_trip / 2, data))
            under_way.put_nowait((0, b""))

        async def deliver():
            while True:
                due, data = await under_way.get()
                await asyncio.sleep(due - self._loop.time())
                await self._flowing.wait()
                if not data:
                    return writer.write_eof()
                writer.write(data)
                await writer.drain()

        tasks.create_task(take())
        tasks.create_task(deliver())
