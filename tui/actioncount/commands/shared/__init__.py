"""The verbs and slots that both rule systems use."""
