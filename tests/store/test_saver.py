"""The one queue of writes that the disk has refused."""

from contextlib import closing

from yahtz.store.saver import Saver
from yahtz.user import User


def test_a_refused_write_is_reported_once_and_only_the_newest_is_made_again():
    notices, written, has_room = [], [], False

    def writing(text):
        def write():
            if not has_room:
                raise OSError(28, "No space left on device")
            written.append(text)

        return write

    with closing(Saver(User(), notices.append, at_terminal=False)) as saver:
        for path, text in (("a", "old"), ("b", "other"), ("a", "new"), ("c", "cancelled")):
            saver.save(path, writing(text))
        saver.cancel("c")
        assert not saver.flush()
        has_room = True
    assert written == ["new", "other"]
    assert notices == ["Cannot save to a (No space left on device). Play goes on."]
