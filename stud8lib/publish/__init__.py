"""Making a site or a teaching copy from the chapters."""
