"""One resident in a real city: how it is hooked up, the loop that feeds its mind, and who watches."""
