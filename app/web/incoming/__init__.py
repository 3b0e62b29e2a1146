"""Reading a request: its body, form, cookies and address."""
