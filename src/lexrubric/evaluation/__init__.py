"""Measures, splits and significance: functions of gold and predicted values."""
