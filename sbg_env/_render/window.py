"""Shows frames in a window, with pygame."""

import os

import numpy as np
from numpy.typing import NDArray

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
os.environ.setdefault("SDL_NO_SIGNAL_HANDLERS", "1")  # Or SDL would swallow SIGTERM.

import pygame

_DESKTOP_SHARE = 0.88  # Leaves room for a title bar and a dock.


class Window:
    """Opens with its first frame. Once the user has closed it, it takes no more."""

    def __init__(self, title: str, frames_per_second: float) -> None:
        self._title, self._frames_per_second = title, frames_per_second
        self._window: pygame.Window | None = None
        self._clock = pygame.Clock()
        self.closed = False

    def show(self, frame: NDArray[np.uint8]) -> None:
        if self.closed:
            return
        image = pygame.surfarray.make_surface(frame.swapaxes(0, 1))
        window = self._window = self._window or self._open(image)
        if self._dismissed(window):
            self.close()
            return
        surface = window.get_surface()
        place = image.get_rect().fit(surface.get_rect())
        surface.fill("white")
        surface.blit(pygame.transform.smoothscale(image, place.size), place)
        window.flip()
        self._clock.tick(self._frames_per_second)

    def close(self) -> None:
        if self._window is not None and pygame.display.get_init():
            self._window.destroy()
        self._window, self.closed = None, True

    def _open(self, image: pygame.Surface) -> pygame.Window:
        pygame.display.init()
        screen = pygame.display.get_desktop_sizes()[0]
        desktop = pygame.Rect((0, 0), screen).scale_by(_DESKTOP_SHARE)
        size = min(image.get_size(), image.get_rect().fit(desktop).size)
        return pygame.Window(self._title, size, resizable=True)

    @staticmethod
    def _dismissed(window: pygame.Window) -> bool:
        """Empties the event queue, but for requests to close another env's window."""
        requests = [event for event in pygame.event.get() if event.type == pygame.WINDOWCLOSE]
        for request in requests:
            if request.window not in (window, None):
                pygame.event.post(request)
        return any(request.window is window for request in requests)
