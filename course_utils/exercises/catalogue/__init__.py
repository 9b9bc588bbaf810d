"""The built-in exercises, in the order of the lessons."""

from . import classification, multivariate, project, single_variable

BUILT_IN_EXERCISES = (
    single_variable.EXERCISES
    | multivariate.EXERCISES
    | classification.EXERCISES
    | project.EXERCISES
)
# Parts of solutions that have mistakes of their own, but that no lesson sets.
HELPER_EXERCISES = [classification.LOG_LOSS, project.LOGISTIC_STEP]
