"""Small suites, and models that fail the cases they are told to."""

from behave import INV, MFT, TestSuite

HOSTILE = "<script>window.hacked=1</script> ]]> a|b `c` \x1b[31m\x00 =1+1 @all [x](y) \u202e"


def texts(test, count=200):
    return [f"{test} {'good' if number % 2 else 'bad'} {number}" for number in range(count)]


def label_of(text):
    return "positive" if "good" in text else "negative"


def suite_of(sizes=None, capability="Vocabulary", **settings):
    suite = TestSuite(name="reviews", **settings)
    for name, count in (sizes or {"words": 200}).items():
        own = texts(name, count)
        suite.add(MFT(own, labels=list(map(label_of, own))), name, capability)
    return suite


def failing(wrong=(), unanswered=()):
    wrong, unanswered = set(wrong), set(unanswered)

    def model(inputs):
        right = [(label_of(text) == "positive") != (text in wrong) for text in inputs]
        rows = [{"negative": 0.9 - 0.8 * up, "positive": 0.1 + 0.8 * up} for up in right]
        return [None if text in unanswered else row for text, row in zip(inputs, rows, strict=True)]

    return model


def run(suite, wrong=(), unanswered=(), **options):
    return suite.run(failing(wrong, unanswered), verbose=False, warn=False, **options)


def hostile_runs():
    """Every name and text that a user controls is `HOSTILE`, and the new release fails on it."""
    suite = suite_of({"words": 40})
    text = f"{HOSTILE} good"
    suite.add(MFT([text], labels="positive", description=HOSTILE), HOSTILE, HOSTILE)
    suite.add(INV([["a good film", "a good flim"], ["a bad play", "a bad paly"]]), "typos", "Robustness")
    return run(suite, model_name="v1"), run(
        suite, [text, "a good flim", *texts("words", 12)], model_name=HOSTILE
    )
