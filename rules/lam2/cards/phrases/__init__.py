"""Effects that are typed as the bot prints them, as a workbook holds them."""
