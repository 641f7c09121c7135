"""Many tables, one result."""
