"""`/parlour tournament`: its command, buttons, messages and pictures."""
