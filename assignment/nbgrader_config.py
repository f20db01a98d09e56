c = get_config()  # noqa: F821
c.CourseDirectory.course_id = "committees"
c.ExecutePreprocessor.timeout = 300  # seconds for a cell: part 3 is an experiment
