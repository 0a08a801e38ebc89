"""The web service and its review page: they parse a request, call the API and format the reply."""
