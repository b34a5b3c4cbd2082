"""Making cases: templates, lexicons and perturbations."""
