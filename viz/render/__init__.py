"""From a trace to what people see: view data, the JS and CSS that draw it, figures, exports."""
