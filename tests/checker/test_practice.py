"""Quizzes, exercises and explorers, as an author gets them wrong."""

import pytest
from support import assert_holds, assert_one_problem, block, line_of

from lessoncheck.runtime.checks import close

QUIZ = (
    block("fp, fn = 11, 9")
    + """<!--quiz-->
How many were missed?

- [ ] 11<!--= fp -->
  > False alarms.
- [x] 9<!--= fn -->
  > They left.
"""
)

PAGE = """<!--exercise task.py-->
Find the recall.

Hint: Look at the churners.

Solution: It is 0.75<!--= recall -->.

<!--end-->
"""

TASK = '''# %% setup
tp, fp, fn = 3, 2, 1
# %% starter
recall = ...
# %% solution
recall = tp / (tp + fn)
# %% checks
def check_recall(answer, close):
    """Recall"""
    assert not close(answer.recall, tp / (tp + fp)), "That is precision."
    assert close(answer.recall, recall), "Count again."
# %% wrong: is precision
recall = tp / (tp + fp)
'''


def test_a_sound_quiz_and_exercise_hold(folder):
    folder.write("task.py", TASK)
    findings = folder.check(f"{QUIZ}\n{PAGE}")
    assert_holds(findings)
    assert (findings.tally.quizzes, findings.tally.exercises, findings.tally.computed) == (1, 1, 3)


@pytest.mark.parametrize(
    ("old", "new", "at", "words"),
    [
        ("[x]", "[ ]", "<!--quiz", "no right answer"),
        ("[ ]", "[x]", "<!--quiz", "2 right answers"),
        ("  > False alarms.\n", "", "- [ ]", "no explanation"),
        ("False alarms.", "", "- [ ]", "no explanation"),
        ("How many were missed?", "", "<!--quiz", "no question"),
        ("] 9<", "] 8<", "- [x]", "page says 8"),
        ("They left.", "All 9 left.", "All 9", "unbound"),
        ("They left.\n", "They left.\n- [] None\n", "None", "neither an option"),
    ],
)
def test_a_faulty_quiz_is_a_problem_at_its_line(folder, old, new, at, words):
    page = QUIZ.replace(old, new)
    assert_one_problem(folder.check(page), line_of(page, at), words)


def test_a_quiz_keeps_its_keys_through_update_and_reordering_but_not_rewording(folder):
    def keys(page):
        quiz = folder.check(page).page.quizzes[-1]
        return quiz.key, {option.right: option.key for option in quiz.options}

    first, second = (
        "- [ ] 11<!--= fp -->\n  > False alarms.\n",
        "- [x] 9<!--= fn -->\n  > They left.\n",
    )
    assert keys(QUIZ) == keys(QUIZ.replace("11", "12"))
    assert keys(QUIZ) == keys(QUIZ.replace(first + second, second + first))
    assert keys(QUIZ) == keys(QUIZ.replace("missed", "flagged") + "\n" + QUIZ)
    assert keys(QUIZ)[0] != keys(QUIZ.replace("missed", "flagged"))[0]
    # Readers' stored answers depend on these exact values.
    assert keys(QUIZ) == ("cf26ada7ca", {False: "000b23a867", True: "b080134662"})


@pytest.mark.parametrize(
    ("old", "new", "at", "words"),
    [
        ("recall = ...", "recall = 0.75", "recall = 0.75", "starter already passes"),
        ("recall = ...", "recall = = 1", "recall = = 1", "SyntaxError"),
        ("recall, recall)", "recall, 0.9)", "recall = tp / (tp + fn)", "solution fails"),
        ("precision\nrecall = tp / (tp + fp)", "precision\nrecall = 3 / 4", "3 / 4", "passes"),
        ("precision\nrecall = tp / (tp + fp)", "precision\nrecall = 1 / 9", "1 / 9", "no message"),
        (
            "# %% wrong",
            "# %% wrong: precision\nrecall = 0.6\n# %% wrong",
            "= tp / (tp + fp)",
            "shares",
        ),
        ("Count again.", "It is 0.75.", "It is 0.75", "unchecked"),
        ("def check_recall", "def recall_check", "def recall_check", "no check"),
        ("# %% wrong: is precision", "# %% wrnog: x", "wrnog", "unknown section"),
        ("# %% starter\n", "", "# %% setup", "exactly one `# %% starter`"),
        ("3, 2, 1", "3, 2, 1; import random; random.random()", "3, 2, 1", "no seed"),
    ],
)
def test_a_faulty_exercise_is_a_problem_in_its_file(folder, old, new, at, words):
    task = TASK.replace(old, new)
    file = folder.write("task.py", task)
    findings = folder.check(PAGE.replace("0.75<!--= recall -->", "so"))
    assert_one_problem(findings, line_of(task, at), words)
    assert findings.problems[0].place.path == file


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [("<!--end-->", "", "unclosed"), ("Solution: ", "", "Solution"), ("task", "gone", "not exist")],
)
def test_a_faulty_exercise_page_is_named(folder, old, new, words):
    folder.write("task.py", TASK)
    page = PAGE.replace(old, new).replace("0.75<!--= recall -->", "so")
    assert_one_problem(folder.check(page), 1, words)


def test_an_import_that_ends_an_answer_excuses_no_draw_in_the_checks(folder):
    task = TASK.replace('"""Recall"""', '"""Recall"""\n    random.random()')
    task = task.replace("\n# %% checks", "\nimport random\n# %% checks")
    folder.write("task.py", task.replace("...", "1 / 0") + "import os\n")
    assert any("no seed" in problem.message for problem in folder.check(PAGE).problems)


@pytest.mark.parametrize(
    ("above", "setup", "words"),
    [
        ("open('made.txt', 'w').close()", "open('made.txt').close()", "FileNotFoundError"),
        ("import random; random.seed(0)", "import random; random.random()", "no seed"),
        ("import os; os.environ['MADE'] = 'yes'", "import os; os.environ['MADE']", "KeyError"),
    ],
    ids=["file", "seed", "setting"],
)
def test_an_exercise_may_not_lean_on_what_a_block_left(folder, above, setup, words):
    page = block(above) + PAGE
    file = folder.write("task.py", TASK.replace("setup\n", f"setup\n{setup}\n"))
    findings = folder.check(page)
    assert_one_problem(findings, 2, words)
    assert findings.problems[0].place.path == file
    folder.write("task.py", TASK.replace("setup\n", f"setup\n{above}\n{setup}\n"))
    assert_holds(folder.check(page))


@pytest.mark.parametrize("section", ["setup", "starter", "wrong: is precision"])
def test_an_exercise_that_ends_its_process_is_one_problem_at_its_line(folder, section):
    task = TASK.replace(f"%% {section}\n", f"%% {section}\nimport os; os._exit(0)\n")
    folder.write("task.py", task)
    assert_one_problem(folder.check(PAGE), line_of(task, "_exit"), "exited with status 0")


def test_a_solution_that_a_block_breaks_is_a_problem_since_its_numbers_go_unchecked(folder):
    folder.write("data/n.txt", "1")
    folder.write("task.py", TASK.replace("setup\n", "setup\nopen('n.txt').close()\n"))
    findings = folder.check(block("import os; os.remove('n.txt')") + PAGE)
    assert_one_problem(findings, 2, "FileNotFoundError")


def test_each_of_several_exercises_gets_its_own_verdict(folder):
    folder.write("task.py", TASK.replace("setup\n", "setup\nimport time; time.sleep(0.05)\n"))
    faulty = folder.write("other.py", TASK.replace("recall = ...", "recall = 0.75"))
    findings = folder.check(f"{PAGE}\n{PAGE.replace('task', 'other')}")
    assert_one_problem(findings, 4, "starter already passes")
    assert (findings.problems[0].place.path, findings.tally.exercises) == (faulty, 2)


def test_close_grades_values_and_is_no_loose_range():
    import numpy as np
    import pandas as pd

    assert close(0.938, 0.93847)
    assert close(np.int32(3), 3.0)
    assert close(pd.DataFrame([[1, 2]]), np.array([[1, 2]]))
    assert close((1, 2), [1, 2])
    for wrong in (0.916, 0.94, "0.938", None, [0.938], float("nan")):
        assert not close(wrong, 0.93847)
    assert not close([1, 2], [[1, 2]])
    assert not close(1, [1, 1])


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("y, s[:1]", "2 labels and 1 scores"),
        ("s, s", "both classes"),
        ("y, [s, s]", "one score for each"),
        ("y, [0.5, float('nan')]", "NaN"),
        ("y, s, panels=['rock']", "unknown panels"),
        ("y, s, costs=(1,)", "two costs"),
        ("y, s, colour=1", "colour"),
    ],
)
def test_a_faulty_explorer_is_named(folder, arguments, words):
    page = block("y, s = [0, 1], [0.2, 0.7]") + f"<!--explorer {arguments}-->\n"
    assert_one_problem(folder.check(page), 5, words)
