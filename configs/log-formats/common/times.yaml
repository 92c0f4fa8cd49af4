# The written times that any log may use, in the notation of Howard Hinnant's date::parse.
# A stamp is a date, a time of day, or one after the other. A space matches any number of spaces, or none.

# Where several fit, as for 01/02/2024, the one with the shortest step from the row before is meant.
dates: ['%Y-%m-%d', '%Y/%m/%d', '%Y.%m.%d', '%Y%m%d',
        '%d.%m.%Y', '%d/%m/%Y', '%d-%m-%Y', '%m.%d.%Y', '%m/%d/%Y', '%m-%d-%Y',
        '%d %b %Y', '%d. %b %Y', '%d-%b-%Y', '%d.%b.%Y', '%d/%b/%Y', '%Y-%b-%d', '%b %d %Y', '%b. %d %Y', '%b-%d-%Y',
        '%a %d %b %Y', '%a %b %d %Y', '%a %Y-%m-%d',
        # Without a year: `date`, syslog and logcat.
        '%a %b %d', '%a %d %b', '%b %d', '%m-%d']

# The first that fits is meant.
times: ['%T', '%I:%M:%S %p', '%T %z', '%T %Ez', '%T %Z', '%T %Y', '%T %z %Y', '%I:%M:%S %p %Y', '%T %Z %Y',
        '%I:%M:%S %p %z', '%I:%M:%S %p %Ez', '%I:%M:%S %p %Z', '%I:%M:%S %p %Z %Y', '%T %z %Z',
        '%R', '%I:%M %p', '%R %z', '%R %Ez', '%R %Z', '%M:%S']
