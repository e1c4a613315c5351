from django.http import HttpResponse
from django.urls import path

from config import urls

urlpatterns = [path("empty", lambda request: HttpResponse()), *urls.urlpatterns]
