raise ValueError("불")
