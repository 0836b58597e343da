from ..clients.library import Library as Library
