"""The message of each diagnosis.

A mistake is known only by its numbers, so its message must be true of any code that gives them.
"""

from collections.abc import Mapping
from typing import Any

from ..text.language import mark_for_translation, translate
from .result import CheckResult

MESSAGES = {
    # The outcome, and return values that cannot be compared.
    "correct": mark_for_translation("right on all {count} inputs."),
    "not_started": mark_for_translation(
        "your function returns nothing yet. It must end in return; print is not enough."
    ),
    "uses_package": mark_for_translation(
        "The results are right, but they come from course_utils, so this answer earns no point. "
        "Write the formula yourself, or call your earlier answers."
    ),
    "not_a_function": mark_for_translation(
        "This is not a function. Give check the function's name, with no brackets after it."
    ),
    "no_result": mark_for_translation("Your function returns nothing for this input."),
    "changed_argument": mark_for_translation(
        "Your function changed its input {name}. Make a new array: -=, /= and assigning to an "
        "element all change the old one."
    ),
    "none_in_result": mark_for_translation(
        "A result holds None. Does your function call one that is not finished?"
    ),
    "result_count": mark_for_translation(
        "Return {count} values: {names}. Each must be a number or an array of numbers."
    ),
    "result_type": mark_for_translation(
        "Return only {names}. It must be a number or an array of numbers."
    ),
    "integer_required": mark_for_translation(
        "{name} is used as an index, so it must hold integers: 2, not 2.0."
    ),
    "array_required": mark_for_translation(
        "The numbers are right, but {name} must be an array, so that later steps can use it. Turn "
        "it into one with np.array."
    ),
    "array_shape": mark_for_translation(
        "{name} has shape {shape}, but should have shape {expected}."
    ),
    "scalar_required": mark_for_translation("{name} has shape {shape}, but should be one number."),
    "scalar_returned": mark_for_translation(
        "{name} is one number, but should have shape {expected}."
    ),
    # General diagnoses.
    "unexplained": mark_for_translation(
        "The result differs from the expected one. Read the task again, and compare."
    ),
    "inexact": mark_for_translation(
        "The result is close, but not equal. Did you round a number, or add a small one?"
    ),
    "truncated": mark_for_translation(
        "The fractions are lost. Look for //, int, round, or an array of integers."
    ),
    "not_finite": mark_for_translation(
        "The result holds nan or inf. Look for a division by 0, or for the log of 0 or of a "
        "negative number."
    ),
    "global_variable": mark_for_translation(
        "{name} comes from outside your function, so it does not belong to these inputs. Use the "
        "arguments, or compute {name} from them."
    ),
    "unused_argument": mark_for_translation("{name} has no effect on your result, but it should."),
    "wrong_term": mark_for_translation(
        "The mistake is in the term with {name}: your result is right when {name} is 0."
    ),
    "wrong_start": mark_for_translation(
        "The starting values are wrong: your result differs even when {name} is 0."
    ),
    "constant_result": mark_for_translation("You return the same {names} for every input."),
    "wrong_order": mark_for_translation("The results are in the wrong order. Return {names}."),
    "other_scaler": mark_for_translation(
        "A column has the wrong centre or the wrong scale. Check what you subtract, and what "
        "you divide by."
    ),
    "zero_result": mark_for_translation("The value of {names} is 0 for every input."),
    "negated_result": mark_for_translation(
        "The sign of {names} is flipped. Check the order of each subtraction."
    ),
    "factor": mark_for_translation("There is an extra factor of {factor} in {names}."),
    "row_factor": mark_for_translation(
        "There is an extra factor of {factor} in {names}, where m is the number of rows."
    ),
    "column_factor": mark_for_translation(
        "There is an extra factor of {factor} in {names}, where n is the number of columns."
    ),
    "percent": mark_for_translation(
        "A value is 100 times too large. Return a fraction, not a percentage."
    ),
    "missing_mean": mark_for_translation(
        "The 1/m is missing: you have a sum over the rows where an average is needed."
    ),
    "repeated_mean": mark_for_translation(
        "You divide by m, the number of rows, once too often. np.mean already divides by it."
    ),
    "multiplied_by_rows": mark_for_translation(
        "You multiply by m where you should divide. Python reads / 2 * m from left to right, so "
        "write / (2 * m)."
    ),
    "divided_by_columns": mark_for_translation(
        "You divide by n, the number of columns, where m, the number of rows, is needed."
    ),
    "missing_term": mark_for_translation(
        "The term with {name} is missing: a formula is computed as if {name} were 0."
    ),
    "missing_factor": mark_for_translation(
        "{name} is left out: a formula is computed as if {name} were 1."
    ),
    "negated_term": mark_for_translation("The term with {name} has the wrong sign."),
    "one_too_small": mark_for_translation("A formula uses {name} − 1 where it should use {name}."),
    "one_too_large": mark_for_translation("A formula uses {name} + 1 where it should use {name}."),
    "complement": mark_for_translation("A formula uses 1 − {name} where it should use {name}."),
    "term_factor": mark_for_translation("The term with {name} has an extra factor of {factor}."),
    "rest_factor": mark_for_translation("The part without {name} has an extra factor of {factor}."),
    "wrong_argument": mark_for_translation("A formula uses {other} where it should use {name}."),
    "swapped_arguments": mark_for_translation(
        "{name} and {other} are swapped. Check the order of the arguments."
    ),
    "first_element_omitted": mark_for_translation(
        "{name}[0] is left out of the term with {other}. That term takes all of {name}, including "
        "the first element."
    ),
    "broadcast": mark_for_translation(
        "Each row is paired with every row, not only with itself. NumPy broadcasts like this when "
        "a column of shape (m, 1) meets a flat array, so keep both flat."
    ),
    "first_row": mark_for_translation(
        "Only the first row is used. Is your return inside the loop?"
    ),
    "last_row": mark_for_translation(
        "Only the last row is used. Inside the loop, add to the total with +=, not =."
    ),
    "skipped_first_row": mark_for_translation(
        "The first row is skipped. Indices start at 0, so use range(m)."
    ),
    "skipped_last_row": mark_for_translation(
        "The last row is skipped. range(m) already stops at m − 1."
    ),
    "division_in_loop": mark_for_translation(
        "The total is divided inside the loop. Add up all the rows first, and divide once, after "
        "the loop."
    ),
    "sequential": mark_for_translation(
        "The update is sequential. Compute the whole gradient from the old parameters, then "
        "change them all."
    ),
    "update_per_row": mark_for_translation(
        "The parameters change after each row, as in stochastic descent. Average the gradient "
        "over all the rows, then update once."
    ),
    # Costs.
    "missing_half": mark_for_translation(
        "The ½ is missing: the result is twice what it should be."
    ),
    "missing_half_and_mean": mark_for_translation("The 1/m and the ½ are both missing."),
    "not_squared": mark_for_translation("The residuals are not squared."),
    "squared_sum": mark_for_translation("Square each residual before you add them up."),
    "square_root": mark_for_translation(
        "J has no square root: it is half the mean of the squared residuals."
    ),
    "square_brackets": mark_for_translation(
        "The square applies to the whole residual: (prediction − y) ** 2."
    ),
    "halved_loss": mark_for_translation("The log loss takes 1/m. Only the penalty has 1/(2m)."),
    "negated_loss": mark_for_translation("The sign is flipped: the log loss begins with a minus."),
    "missing_negative_term": mark_for_translation(
        "The term for y = 0 is missing: −(1 − y) log(1 − f)."
    ),
    "missing_positive_term": mark_for_translation("The term for y = 1 is missing: −y log(f)."),
    "loss_term_sign": mark_for_translation(
        "One term of the log loss has the wrong sign. Both have a minus: −y log(f) − (1 − y) "
        "log(1 − f)."
    ),
    "swapped_classes": mark_for_translation(
        "The two classes are swapped: either z has the wrong sign, or y and 1 − y are exchanged."
    ),
    "complement_outside_log": mark_for_translation(
        "The term for y = 0 takes log(1 − f), not 1 − log(f) or log(f)."
    ),
    "logit_sign": mark_for_translation(
        "z has the wrong sign in the first term. The loss is log(1 + exp(z)) − yz."
    ),
    "logarithm_base": mark_for_translation("The log loss uses the natural logarithm, np.log."),
    "probability_as_logit": mark_for_translation(
        "The sigmoid is applied once too often: log(1 + exp(z)) − yz takes z, not the probability."
    ),
    "squared_error_loss": mark_for_translation(
        "This is the squared error. Logistic regression uses the log loss."
    ),
    # Gradients, steps and loops.
    "flipped_residual": mark_for_translation(
        "A sign is flipped. The residual is the prediction minus y."
    ),
    "db_from_dw": mark_for_translation(
        "b gets the gradient of w. ∂J/∂b is the mean residual, with no factor of x."
    ),
    "missing_x": mark_for_translation("The factor of x is missing from ∂J/∂w."),
    "pooled_gradient": mark_for_translation(
        "dw combines all the columns into one number. Average over the rows only, for each column."
    ),
    "swapped_gradient": mark_for_translation(
        "dw and db are exchanged. A gradient returns dw first."
    ),
    "wrong_multiplier": mark_for_translation(
        "∂J/∂w multiplies each whole residual by its x: (prediction − y) × x."
    ),
    "changed_residual": mark_for_translation(
        "The gradient uses each residual as it is, with no square and no absolute value."
    ),
    "missing_sigmoid": mark_for_translation("The sigmoid is missing."),
    "thresholded": mark_for_translation(
        "The gradient uses the probability, not the predicted class 0 or 1."
    ),
    "sigmoid_argument": mark_for_translation(
        "The sigmoid takes exactly X @ w + b. Subtract y afterwards."
    ),
    "squared_error_gradient": mark_for_translation(
        "This is the gradient of the squared error. That of the log loss has no factor f(1 − f)."
    ),
    "no_update": mark_for_translation(
        "A parameter never changes. Assign its new value, as in w, b = my_step(...), and return "
        "that."
    ),
    "ascent": mark_for_translation(
        "A sign is flipped. The residual is the prediction minus y, and a step subtracts α × "
        "gradient."
    ),
    "missing_alpha": mark_for_translation("α is missing."),
    "change_only": mark_for_translation(
        "The old value is missing from the update. The new w is w − α × dw."
    ),
    "gradient_returned": mark_for_translation(
        "You return the gradient. Return the new parameters, such as w − α × dw."
    ),
    "intercept_from_weight": mark_for_translation("The new b starts from w. It is b − α × db."),
    "step_as_gradient": mark_for_translation(
        "my_step returns the new w and b, not the gradient. Write w, b = my_step(...)."
    ),
    "restarted_step": mark_for_translation(
        "Every step starts again from 0. Set w and b to 0 once, before the loop, and pass on the "
        "new values."
    ),
    "single_step": mark_for_translation(
        "The result is that of one step. Is your return, or the starting w, inside the loop?"
    ),
    "too_few_steps": mark_for_translation(
        "The loop takes one step too few. Use range(iterations)."
    ),
    "too_many_steps": mark_for_translation(
        "The loop takes one step too many. Use range(iterations)."
    ),
    "step_per_row": mark_for_translation(
        "The loop takes as many steps as there are rows. Use range(iterations)."
    ),
    "stale_gradient": mark_for_translation(
        "The gradient is computed only at the start. Compute it again inside the loop, after w "
        "and b change."
    ),
    "weight_shape": mark_for_translation(
        "w must be an array with one weight for each column. Start with w = np.zeros(X.shape[1])."
    ),
    "last_cost_only": mark_for_translation(
        "Only the last cost is returned. Keep every cost in a list."
    ),
    "missing_first_cost": mark_for_translation(
        "The first cost is missing. Record J once before the loop, at w = 0 and b = 0."
    ),
    "missing_last_cost": mark_for_translation(
        "The last cost is missing. Record J after each step, including the last one."
    ),
    "cost_before_step": mark_for_translation(
        "Each cost is recorded before its step, so the first appears twice. Record J after the "
        "step."
    ),
    "constant_cost": mark_for_translation(
        "Every cost is that of the start. Compute J again from the new w and b."
    ),
    "cost_outside_loop": mark_for_translation(
        "Only the first and the last cost are recorded. Append J inside the loop."
    ),
    "initial_cost": mark_for_translation("The first cost is not 0: it is J at w = 0 and b = 0."),
    # The penalty.
    "missing_penalty": mark_for_translation(
        "The penalty is missing: λ has no effect on your result."
    ),
    "penalised_intercept": mark_for_translation(
        "The intercept is penalised. Only the weights belong in the penalty, never b."
    ),
    "negated_penalty": mark_for_translation("The penalty's sign is flipped: it should shrink w."),
    "penalty_factor": mark_for_translation(
        "The penalty has the wrong factor. It is λ/(2m) in the cost, and λ/m in the gradient."
    ),
    "penalty_without_alpha": mark_for_translation("α must multiply the penalty too."),
    "penalty_outside_brackets": mark_for_translation(
        "The penalty is outside the brackets. Subtract α × (dw + λ/m × w)."
    ),
    "penalty_after_step": mark_for_translation(
        "The penalty uses the new w. Compute it from the old w, like the rest of the gradient."
    ),
    "penalty_gradient": mark_for_translation(
        "The gradient of the penalty is λ/m × w: each weight itself, with no square and no sum."
    ),
    "penalty_formula": mark_for_translation(
        "The penalty uses the sum of the squared weights: np.sum(w**2)."
    ),
    # The sigmoid, and overflow.
    "exponent_sign": mark_for_translation("The sign is flipped: the exponent is −z."),
    "sigmoid_brackets": mark_for_translation(
        "The sigmoid is computed as 1 + exp(−z). Put that in brackets, and divide 1 by it."
    ),
    "repeated_sigmoid": mark_for_translation("The sigmoid is applied twice."),
    "denominator": mark_for_translation("The denominator of the sigmoid is 1 + exp(−z)."),
    "clipped": mark_for_translation(
        "It is right for ordinary inputs, but not when z is far from 0. Did you clip a value, or "
        "add a small number to it?"
    ),
    "sigmoid_overflow": mark_for_translation(
        "It is right for ordinary inputs, but it overflows when z is far from 0. Use 1 / (1 + "
        "np.exp(-z)): 1 / inf is 0, but inf / inf is nan."
    ),
    "log_loss_overflow": mark_for_translation(
        "It is right for ordinary inputs, but it overflows when z is far from 0. np.logaddexp(0, "
        "z) gives log(1 + exp(z)) safely."
    ),
    # Scaling.
    "population_deviation": mark_for_translation(
        "The standard deviation divides by m. Pass ddof=1."
    ),
    "pooled_statistics": mark_for_translation(
        "A mean or a standard deviation is taken over all the columns together. Pass axis=0 to "
        "each."
    ),
    "row_statistics": mark_for_translation("Each row is scaled, not each column. Pass axis=0."),
    "mean_not_subtracted": mark_for_translation("The mean was not subtracted."),
    "not_divided": mark_for_translation(
        "The columns are not divided by their standard deviations."
    ),
    "divided_by_variance": mark_for_translation("You divided by σ², where σ is needed."),
    "scaler_brackets": mark_for_translation(
        "Only the mean is divided by σ. Put X − mean in brackets."
    ),
    "scaler_leak": mark_for_translation(
        "This is a leak: the mean or the deviation comes from all the rows. The validation and "
        "test rows then affect training, so they are no longer new to the model. Take both from "
        "X[train]."
    ),
    "unscaled_rows": mark_for_translation(
        "Only the training rows are scaled. Scale every row of X with their statistics."
    ),
    "training_rows_only": mark_for_translation(
        "Only the training rows are returned. Scale every row of X."
    ),
    # The split, the choice of λ and the report.
    "not_row_numbers": mark_for_translation(
        "Each part must be a flat array of row numbers, taken from order."
    ),
    "overlapping_parts": mark_for_translation(
        "The parts overlap: a row is in two of them. Start each where the last ends."
    ),
    "lost_rows": mark_for_translation(
        "A row is in none of the parts. Start each part where the last ends, and give the rest to "
        "test."
    ),
    "not_shuffled": mark_for_translation(
        "The rows are not shuffled. Take the row numbers from order."
    ),
    "part_order": mark_for_translation(
        "The parts are in the wrong order. Take train first, then validate, then test."
    ),
    "not_consecutive": mark_for_translation(
        "The parts are not slices of order. It is already shuffled, so only cut it."
    ),
    "part_sizes": mark_for_translation(
        "The sizes of the parts are not 60%, 20% and 20% of the rows."
    ),
    "choice_leak": mark_for_translation(
        "This is a leak: the test rows help to choose λ. They are then no longer new, so the test "
        "score is likely to be too high. Choose with the validation rows only."
    ),
    "choice_on_training": mark_for_translation(
        "The training rows help to choose λ. A model that overfits does well on those rows. "
        "Choose with the validation rows only."
    ),
    "worst_choice": mark_for_translation(
        "You chose the worst candidate. The best one has the highest accuracy."
    ),
    "score_as_choice": mark_for_translation(
        "You return the best accuracy. Return its index k, which np.argmax finds."
    ),
    "mean_over_candidates": mark_for_translation(
        "The mean is taken over the candidates. Take it over the rows, with axis=1."
    ),
    "one_based_choice": mark_for_translation("k is too large by 1. Indices start at 0."),
    "constant_choice": mark_for_translation(
        "You always choose the first candidate, or always the last. Compute one accuracy for "
        "each, and compare them all."
    ),
    "baseline_leak": mark_for_translation(
        "This is a leak: the test rows help to choose the baseline's class. The baseline is a "
        "model too, so it must learn from the training rows only."
    ),
    "training_score": mark_for_translation(
        "A score comes from the training rows. Score both the model and the baseline on the test "
        "rows."
    ),
    "validation_score": mark_for_translation(
        "A score comes from the validation rows. They chose λ, so use the test rows."
    ),
    "all_rows_score": mark_for_translation(
        "A score comes from all the rows. Use only the test rows."
    ),
    "constant_baseline": mark_for_translation(
        "The baseline predicts the same class whatever the data. Use the class that is larger in "
        "y[train]."
    ),
    "baseline_class": mark_for_translation(
        "The baseline's score is not its class, or that class's share. Compare the class with "
        "y[test]."
    ),
    "error_rate": mark_for_translation(
        "A score is the share of wrong predictions. Accuracy is the share of right ones."
    ),
    "count_as_accuracy": mark_for_translation(
        "A score is not a share of the test rows. Divide the count by len(test)."
    ),
}
# Every other diagnosis is a failure.
STATUSES: dict[str, Any] = {
    "correct": "passed",
    "uses_package": "passed",
    "not_started": "not_started",
}


def create_result(code: str, **values: object) -> CheckResult:
    """Fill the message of `code` with `values`. A registered mistake's code is its own message."""
    message = translate(MESSAGES[code], **values) if code in MESSAGES else code
    return CheckResult(STATUSES.get(code, "failed"), message, diagnosis=code)


def select_results(conditions: Mapping[str, object], **values: object) -> list[CheckResult]:
    """Return the result of each code whose condition is true."""
    return [create_result(code, **values) for code in conditions if conditions[code]]
