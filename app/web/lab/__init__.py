"""The lab in the browser, and as one page to keep."""
