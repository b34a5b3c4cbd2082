import sys

from behave.cli import main

sys.exit(main())
