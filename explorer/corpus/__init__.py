"""Files to documents, sentences and token ids; passages; the sample catalogue."""
