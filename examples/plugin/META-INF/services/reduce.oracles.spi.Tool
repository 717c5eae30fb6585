example.Llc
