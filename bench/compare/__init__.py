"""This checkout timed beside another: python -m bench.compare OTHER_CHECKOUT"""
