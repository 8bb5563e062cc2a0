"""What a pattern is: finding its objects, telling them apart and naming them."""
