"""Files for models that run elsewhere: the inputs that go out, and the predictions that come back."""
