"""Finding test functions, running them and reporting on them."""

from std._traces.errors import write_caught
from std._traces.log import LOGGED, log
from std.builtin.debug_assert import _caller, _describe_place
from std.reflection import SourceLocation, get_function_name
from std.sys import argv
from std.time import perf_counter_ns

comptime _TestFunction = def() thin raises
comptime _TestLike = TrivialRegisterPassable & (def() raises)

comptime _name_of[function: _TestFunction] = StringLiteral[
    __mlir_op.`reflect.base_name`(function)
]()


struct _ModuleFunctions[
    names: __mlir_type.list[__mlir_type.string],
    functions: __mlir_type.list[def() thin raises],
](Sized, TrivialRegisterPassable):
    """The type of `__functions_in_module()`. The names past the last of `functions` are of those with other types."""

    @always_inline("builtin")
    def __init__(out self):
        pass

    @always_inline("builtin")
    def __len__(self) -> Int:
        return Int(mlir_value=__mlir_op.`list.length`(Self.functions))

    @always_inline("builtin")
    def __getitem_param__[index: Int](self) -> _TestFunction:
        return __mlir_op.`list.get`[_type=_TestFunction](Self.functions, index._mlir_value)


@fieldwise_init
struct TestResult(Equatable, TrivialRegisterPassable, Writable):
    """How a test ended."""

    var _value: Int

    comptime PASS = Self(0)
    """The test returned without raising."""
    comptime FAIL = Self(1)
    """The test raised an error."""
    comptime SKIP = Self(2)
    """The test was not run."""

    def __eq__(self, other: Self) -> Bool:
        return self._value == other._value

    def write_to(self, mut writer: Some[Writer]):
        if self == Self.PASS:
            writer.write_string("PASS")
        elif self == Self.FAIL:
            writer.write_string("FAIL")
        else:
            writer.write_string("SKIP")

    def write_repr_to(self, mut writer: Some[Writer]):
        writer.write("TestResult.", self)


def _milliseconds(nanoseconds: Int) -> String:
    var microseconds = nanoseconds // 1000
    var fraction = String(microseconds % 1000)
    return String(microseconds // 1000, ".", fraction.ascii_rjust(3, "0"))


@fieldwise_init
struct TestReport(Copyable, Writable):
    """What became of one test."""

    var name: String
    """The test's name."""
    var duration_ns: Int
    """How long it ran, in nanoseconds."""
    var result: TestResult
    """Whether it passed, failed or was skipped."""
    var error: Optional[Error]
    """What it raised, if it failed."""

    @staticmethod
    def passed(*, name: String, duration_ns: Int) -> Self:
        """The report of a test that returned."""
        return Self(name, duration_ns, TestResult.PASS, None)

    @staticmethod
    def failed(*, name: String, duration_ns: Int, error: Error) -> Self:
        """The report of a test that raised."""
        return Self(name, duration_ns, TestResult.FAIL, Optional(error))

    @staticmethod
    def skipped(*, name: String) -> Self:
        """The report of a test that was not run."""
        return Self(name, 0, TestResult.SKIP, None)

    def _log(self, trace: String):
        var message = String(self.error.value(), "\n", trace).replace("\0", "") if self.error else String()
        var entry = String("T", self.result, " ", self.duration_ns, " ", self.name, "\n", message, "\0")
        log(entry._view())
        _ = entry^

    def write_to(self, mut writer: Some[Writer]):
        var time = _milliseconds(self.duration_ns)
        writer.write("    ", self.result, " [ ", time, " ] ", self.name)
        if self.error:
            var message = "\n" + String(self.error.value())
            writer.write(message.replace("\n", "\n      "))

    def write_repr_to(self, mut writer: Some[Writer]):
        writer.write("TestReport(name=", repr(self.name), ", result=", repr(self.result))
        writer.write(", duration_ns=", self.duration_ns, ")")


struct TestSuiteReport(Copyable, Writable):
    """What became of all the tests."""

    var reports: List[TestReport]
    """The report of each test."""
    var total_duration_ns: Int
    """The sum of the tests' durations, in nanoseconds."""
    var failures: Int
    """The number of tests that failed."""
    var skipped: Int
    """The number of tests that were skipped."""
    var passed: Int
    """The number of tests that passed."""

    def __init__(out self):
        """A report of no tests."""
        self.reports = List[TestReport]()
        self.total_duration_ns = 0
        self.failures = 0
        self.skipped = 0
        self.passed = 0

    def _add(mut self, var report: TestReport):
        self.total_duration_ns += report.duration_ns
        self.failures += Int(report.result == TestResult.FAIL)
        self.skipped += Int(report.result == TestResult.SKIP)
        self.passed += Int(report.result == TestResult.PASS)
        self.reports.append(report^)

    def _summary(self) -> String:
        var text = String("--------\nSummary [ ")
        text.write(_milliseconds(self.total_duration_ns), " ] ")
        text.write(len(self.reports), " tests run: ")
        text.write(self.passed, " passed , ")
        text.write(self.failures, " failed , ")
        text.write(self.skipped, " skipped")
        return text^

    def write_to(self, mut writer: Some[Writer]):
        for report in self.reports:
            writer.write(report, "\n")
        writer.write(self._summary())

    def write_repr_to(self, mut writer: Some[Writer]):
        writer.write("TestSuiteReport(passed=", self.passed, ", failed=", self.failures, ", skipped=", self.skipped, ")")


@fieldwise_init
struct _Test(ImplicitlyCopyable):
    var name: StaticString
    var function: _TestFunction

    def run(self, mut trace: String) -> TestReport:
        var start = perf_counter_ns()
        try:
            self.function()
        except error:
            write_caught(trace)
            return TestReport.failed(
                name=self.name, duration_ns=perf_counter_ns() - start, error=error
            )
        return TestReport.passed(
            name=self.name, duration_ns=perf_counter_ns() - start
        )


def _as_test[F: _TestLike, //, function: F]() raises:
    function()


def _refuse_signature() raises:
    raise Error(
        "this cannot be run: a test has no parameters or arguments, returns nothing, and raises at most 'Error'.\n",
        "If it is a helper, give it a name that does not start with 'test_'.",
    )


def _is_among(name: StaticString, names: List[StaticString]) -> Bool:
    for other in names:
        if other == name:
            return True
    return False


struct TestSuite(Movable):
    """Test functions to run. The command line may say `--only NAME...`, `--skip NAME...` or `--skip-all`."""

    var _tests: List[_Test]
    var _skipped: List[StaticString]
    var _arguments: List[StaticString]
    var _path: String

    @always_inline
    def __init__(
        out self,
        *,
        location: Optional[SourceLocation] = None,
        var cli_args: Optional[List[StaticString]] = None,
    ):
        """A suite of no tests. `cli_args`, with the program's name first, stands in for the command line."""
        self._tests = List[_Test]()
        self._skipped = List[StaticString]()
        self._arguments = cli_args.take() if cli_args else _command_line()
        self._path = _path_of(_describe_place(location, _caller()))

    @staticmethod
    @always_inline
    def discover_tests[
        found: _ModuleFunctions[...], /
    ](
        *,
        location: Optional[SourceLocation] = None,
        var cli_args: Optional[List[StaticString]] = None,
    ) raises -> Self:
        """The suite of those of `__functions_in_module()` whose names start with `test_`."""
        var suite = Self(location=location, cli_args=cli_args^)
        comptime count = Int(mlir_value=__mlir_op.`list.length`(found.names))
        comptime runnable = Int(mlir_value=__mlir_op.`list.length`(found.functions))
        comptime for i in range(count):
            comptime name = StringLiteral[
                __mlir_op.`list.get`[_type=__mlir_type.string](
                    found.names, i._mlir_value
                )
            ]()
            comptime if _is_test_name(name) and i >= runnable:
                suite._add(name, _refuse_signature)
            elif _is_test_name(name):
                comptime function = __mlir_op.`list.get`[_type=_TestFunction](
                    found.functions, i._mlir_value
                )
                suite._add(name, function)
        return suite^

    @staticmethod
    @always_inline
    def discover_tests[
        functions: Tuple[...], /
    ](
        *,
        location: Optional[SourceLocation] = None,
        var cli_args: Optional[List[StaticString]] = None,
    ) raises -> Self:
        """The suite of those of a tuple of functions whose names start with `test_`."""
        var suite = Self(location=location, cli_args=cli_args^)
        comptime for i in range(functions.__len__()):
            comptime name = get_function_name[functions[i]]()
            comptime if _is_test_name(name) and conforms_to(functions.element_types[i], _TestLike):
                suite._add(name, _as_test[functions[i]])
            elif _is_test_name(name):
                raise Error("'", name, "' has nonconforming signature: a test takes and returns nothing")
        return suite^

    @no_inline
    def _add(mut self, name: StaticString, function: _TestFunction):
        self._tests.append(_Test(name, function))

    def test[f: _TestFunction](mut self):
        """Adds a test."""
        self._add(_name_of[f], f)

    def skip[f: _TestFunction](mut self):
        """Marks a test as not to be run."""
        self._skipped.append(_name_of[f])

    def abandon(deinit self):
        """Drops the suite without running it."""
        pass

    def generate_report(
        mut self, skip_all: Bool = False
    ) raises -> TestSuiteReport:
        """Runs the tests without printing. Raises only if the choice of tests is wrong."""
        return self._run_chosen(skip_all, quiet=True)

    def run(deinit self, *, quiet: Bool = False, skip_all: Bool = False) raises:
        """Runs the tests, printing a line for each and a summary. Raises if any failed."""
        var report = self._run_chosen(skip_all, quiet=quiet)
        if report.failures == 0:
            return
        if quiet:
            raise Error(report)
        raise Error("Test suite '", self._path, "' failed!")

    def _run_chosen(self, skip_all: Bool, *, quiet: Bool) raises -> TestSuiteReport:
        var chosen = self._chosen_names()
        var report = TestSuiteReport()
        if not quiet:
            print("\nRunning", len(self._tests), "tests for", self._path)
        for test in self._tests:
            var runs = not skip_all and _is_among(test.name, chosen)
            var trace = String()
            var outcome = test.run(trace) if runs else TestReport.skipped(name=test.name)
            comptime if LOGGED == "tests":
                outcome._log(trace)
            # Printing as we go leaves a trail if a later test stops the program.
            if not quiet:
                print(outcome)
                for line in trace.splitlines():
                    print("   ", line)
            report._add(outcome^)
        if not quiet:
            print(report._summary())
        return report^

    def _chosen_names(self) raises -> List[StaticString]:
        var names = List[StaticString]()
        for test in self._tests:
            names.append(test.name)
        for name in self._skipped:
            if not _is_among(name, names):
                raise Error(
                    "trying to skip a test that is not registered in the suite: ",
                    name,
                )

        var flag = StaticString("")
        var listed = List[StaticString]()
        for i in range(1, len(self._arguments)):
            if i == 1:
                flag = self._arguments[i]
            else:
                listed.append(self._arguments[i])
        _check_arguments(flag, listed, names)

        var keeps_listed = flag == "--only" or flag == "--skip-all"
        var chosen = List[StaticString]()
        for name in names:
            if _is_among(name, listed) == keeps_listed:
                if not _is_among(name, self._skipped):
                    chosen.append(name)
        return chosen^


def _check_arguments(
    flag: StaticString, listed: List[StaticString], names: List[StaticString]
) raises:
    if flag == "--skip-all":
        if len(listed) > 0:
            raise Error("'--skip-all' does not take any arguments")
    elif flag == "--only" or flag == "--skip":
        if len(listed) == 0:
            raise Error("expected test name(s) after '--only' or '--skip'")
    elif flag != "":
        raise Error("invalid argument: ", flag, " (expected '--only' or '--skip')")
    for name in listed:
        if not _is_among(name, names):
            var verb = "allowed" if flag == "--only" else "skipped"
            raise Error("explicitly ", verb, " test not found in suite: ", name)


def _is_test_name(name: StaticString) -> Bool:
    return name.startswith("test_")


def _command_line() -> List[StaticString]:
    var arguments = List[StaticString]()
    for argument in argv():
        arguments.append(argument)
    return arguments^


def _path_of(place: String) -> String:
    """The path in `path:line:column`."""
    var without_column = place[byte = : place.rfind(":")]
    return String(without_column[byte = : without_column.rfind(":")])
