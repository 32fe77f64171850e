import pytest

from coding.errors import InputError

ID = "1383295893238711509"  # given out on 2021-04-17 at 05:46:56 UTC


def id_at(unix_seconds):
    return str((unix_seconds * 1000 - 1288834974657 << 22) + 77)


def table(*times, ids=None):
    rows = zip(ids or range(len(times)), times, strict=True)
    return "id\tdate\ttext\n" + "".join(f"{each}\t{time}\thi\n" for each, time in rows)


@pytest.mark.parametrize(
    "cell",
    [
        "2021-04-17T17:46:00.000Z",
        "2021-04-17T19:46:00+02:00",
        "2021-04-17 14:16:00 -0330",
        "2021-04-17 17:46:00 UTC",
        "2021/4/17 17:46",
        "Sat Apr 17 17:46:00 +0000 2021",
        "Sat Apr 17 10:46:00 PDT 2021",
        "Sat, 17 Apr 2021 17:46:00 GMT",
        "Sat Apr 17 2021 19:46:00 GMT+0200 (Central European Summer Time)",
        "5:46 PM · Apr 17, 2021",
        "5:46 PM - 17 Apr 2021",
        "April 17th, 2021 at 05:46PM",
        "4/17/21 5:46 p.m.",
        "17/04/2021 17:46",
        "17.04.2021 17.46.00",
        "17-Apr-21 17:46",
        "17 avril 2021 à 17h46",
        "17 de abril de 2021, 17:46",
        "2021年4月17日 下午5:46",
        "1618681560",
        "1618681560000",
        "1618681560.0",
        "20210417174600",
        "44303.7402777778",
    ],
)
def test_spellings_of_one_moment(read, cell):
    assert read(table(cell)).times == ["2021-04-17 17:46:00"]


@pytest.mark.parametrize("cell", ["April 2021", "17 April", "17:46", "31/02/2021", "3h", "12345"])
def test_part_of_a_date_is_not_completed_by_guessing(read, cell):
    (tweet,) = read(table(cell)).tweets
    assert (tweet.created_at, tweet.columns) == (None, {"date": cell})


@pytest.mark.parametrize("local", ["2021-04-16 21:46:56", "2021-04-17 11:16:56", "2021-04-17"])
def test_the_id_shows_the_zone(read, local):
    assert read(table(local, ids=[ID])).times == ["2021-04-17 05:46:56"]


def test_a_row_without_a_whole_id_takes_the_zone_of_its_neighbours(read):
    found = read(table("2021-04-17 01:00", "2021-04-17 01:46", ids=["1.38E+18", ID]))
    assert found.times == ["2021-04-17 05:00:00", "2021-04-17 05:46:00"]
    assert "UTC-04:00" in found.warnings


def test_ids_that_fit_a_zone_by_chance_shift_nothing(read):
    times = ["2021-04-17 09:46:56", "2021-04-17 09:50:10", "2021-04-17 09:55:20"]
    found = read(table(*times, ids=[ID] * 3))
    assert found.times == times
    assert "taken as UTC" in found.warnings


@pytest.mark.parametrize(
    ("zone", "hours"),
    [("Europe/Brussels", ["11:00", "10:00"]), ("-03:30", ["15:30"] * 2), ("utc", ["12:00"] * 2)],
)
def test_a_chosen_zone_applies_to_times_that_name_none(read, zone, hours):
    found = read(table("2021-01-01 12:00", "2021-07-01 12:00", "2021-07-01T12:00Z"), time_zone=zone)
    assert [time[11:16] for time in found.times] == [*hours, "12:00"]
    assert not found.warnings


def test_an_unknown_zone_is_refused(read):
    with pytest.raises(InputError, match="not a known time zone"):
        read(table("2021-01-01"), time_zone="Europe/Ghent")


def test_date_time_and_offset_may_have_a_column_each(read):
    found = read("date,time,timezone,tweet\n2021-04-17,08:46:56,+0300,hi\n")
    assert found.times == ["2021-04-17 05:46:56"]


def test_a_missing_time_comes_from_a_twitter_id_only(read):
    found = read(f"id,text\n{ID},a tweet\n114739545367952761,a toot\n7,a row\n")
    assert found.times == ["2021-04-17 05:46:56", None, None]


def test_ambiguous_dates_need_a_choice(read):
    content = table("01/01/2021", "01/02/2021")
    with pytest.raises(InputError, match="“01/02/2021” on line 3 is ambiguous"):
        read(content)
    assert read(content, day_first=True).times[1] == "2021-02-01 00:00:00"
    assert read(content, day_first=False).times[1] == "2021-01-02 00:00:00"


@pytest.mark.parametrize(
    ("last", "day"), [("13/02/2021", "2021-02-01"), ("02/13/2021", "2021-01-02")]
)
def test_a_date_far_down_the_file_settles_the_order(read, last, day):
    assert read(table(*["01/02/2021"] * 6000, last)).times[0] == f"{day} 00:00:00"


def test_the_id_settles_the_order(read):
    second_of_january, first_of_february = id_at(1609588800), id_at(1612180800)
    found = read(table(*["01/02/2021 12:00"] * 2, ids=[second_of_january, first_of_february]))
    assert found.times == ["2021-01-02 12:00:00", "2021-02-01 12:00:00"]


def test_mixed_orders_are_refused(read):
    with pytest.raises(InputError, match=r"mix two orders.*line 2.*line 3"):
        read(table("13/01/2021", "01/13/2021", "01/02/2021"))
